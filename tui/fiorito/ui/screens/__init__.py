"""Whole screens. They turn input into moves."""

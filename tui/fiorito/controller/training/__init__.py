"""The trainer's lessons, drills and schedule, apart from any screen."""

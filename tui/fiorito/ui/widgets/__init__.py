"""The parts that screens are made of. They hold no rule."""

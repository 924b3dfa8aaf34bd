"""Dice expressions such as 2d6+3, for any book."""

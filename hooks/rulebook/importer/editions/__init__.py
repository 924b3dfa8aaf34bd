"""Imports a new edition over an earlier one, keeping its addresses and the group's edits."""

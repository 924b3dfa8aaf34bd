"""Recovers the structure that an author showed by layout alone, without changing a word."""

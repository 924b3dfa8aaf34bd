"""Turns text in one Chinese script into the other."""

from rulebook.conversion.converter import Converter, interface_converter

__all__ = ["Converter", "interface_converter"]

"""Turns text in one Chinese script into the other."""

from rulebook.conversion.converter import Converter, interface_converter
from rulebook.conversion.detection import detect_script, script_counts
from rulebook.conversion.folding import fold, fold_table

__all__ = [
    "Converter",
    "detect_script",
    "fold",
    "fold_table",
    "interface_converter",
    "script_counts",
]

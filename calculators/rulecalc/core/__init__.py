"""What every rule is written with: inputs, results, messages and the calculator decorator."""

from rulecalc.core.calculator import Calculator, Example, calculator
from rulecalc.core.inputs import FieldError, Input, InputErrors, Numbers, Ruling
from rulecalc.core.results import BotCommand, Die, Figure, Output, Result, Roll, Rolled, Table
from rulecalc.core.text import Catalog, Message, Text, Verbatim, render, say

__all__ = [
    "BotCommand",
    "Calculator",
    "Catalog",
    "Die",
    "Example",
    "FieldError",
    "Figure",
    "Input",
    "InputErrors",
    "Message",
    "Numbers",
    "Output",
    "Result",
    "Roll",
    "Rolled",
    "Ruling",
    "Table",
    "Text",
    "Verbatim",
    "calculator",
    "render",
    "say",
]

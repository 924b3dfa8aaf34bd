"""The two Chinese scripts, by the names that addresses and books use."""

from typing import Literal

Script = Literal["zh-hant", "zh-hans"]
SCRIPTS: tuple[Script, ...] = ("zh-hant", "zh-hans")


def other_script(script: Script) -> Script:
    return "zh-hans" if script == "zh-hant" else "zh-hant"

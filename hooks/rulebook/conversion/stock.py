"""OpenCC as it comes, loaded once."""

from functools import cache

from opencc import OpenCC

from rulebook.support.scripts import Script

# The phrase configs (s2twp, tw2sp) are not used: they rewrite game terms as computing terms.
CONFIGS: dict[Script, str] = {"zh-hant": "s2tw", "zh-hans": "tw2s"}
HAN_BLOCKS = (range(0x3400, 0x4DC0), range(0x4E00, 0xA000), range(0xF900, 0xFB00))


@cache
def _opencc(target: Script) -> OpenCC:
    # The "tofu" dictionary turns 魟 into U+2B689 and the like, which a phone's fonts lack.
    return OpenCC(CONFIGS[target], include_tofu_risk_dictionaries=False)


def stock_convert(text: str, target: Script) -> str:
    """Return OpenCC's reading of `text`, which has the same length."""
    return str(_opencc(target).convert(text))


@cache
def character_table(target: Script) -> dict[str, str]:
    """Return what OpenCC makes of each character that it changes when the character is alone."""
    characters = [chr(code) for block in HAN_BLOCKS for code in block]
    converted = stock_convert(" ".join(characters), target).split(" ")
    return {old: new for old, new in zip(characters, converted, strict=True) if old != new}

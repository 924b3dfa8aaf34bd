import pytest

from rulebook.conversion import detect_script, script_counts


@pytest.mark.parametrize(
    ("text", "script"),
    [
        ("擲骰決定傷害", "zh-hant"),
        ("掷骰决定伤害", "zh-hans"),
        ("皇后在十里外干擾", "zh-hant"),
        ("掷骰决定伤害，这个规则见《無限》", "zh-hans"),
        ("擲骰決定傷害，掷骰决定伤害", None),
        ("生命值 HP", None),
        ("", None),
    ],
)
def test_the_script_needs_a_clear_majority(text, script):
    assert detect_script(text) == script


def test_characters_of_both_scripts_count_for_neither():
    assert script_counts("皇后在十里外，只有一面") == {"zh-hant": 0, "zh-hans": 0}

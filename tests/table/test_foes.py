"""A foe's figures, read from a book's entry."""

import json

import pytest

from rulebook.books import load_book
from rulebook.site.table import foe_button
from rulebook.support.markup import parse_fragment
from support.books import write_book

GOTHIC, HORROR = "gothic-earth", "infinite-horror"
CLAW = "敏捷 15 +2 +4 爪。近战攻击检定：+5，触及5尺。命中：7（1d8 + 3）挥砍，外加3（1d6）寒冷。"
BASIC = {"max_hit_points": "45", "armor_class": "13"}


@pytest.mark.parametrize(
    ("game", "fields", "text", "inputs"),
    [
        (
            GOTHIC,
            {"AC": "13", "先攻": "−1（9）", "HP": "45（6d8+18）"},
            "",
            BASIC | {"initiative": "-1"},
        ),
        (GOTHIC, {"護甲等級": "13（皮甲）", "生命值 Hit Points": "４５"}, "", BASIC),
        (GOTHIC, {"AC": "13 先攻 +2", "HP": "45 (6d8)"}, "", BASIC | {"initiative": "+2"}),
        (
            GOTHIC,
            {"AC": "13", "HP": "45"},
            CLAW,
            BASIC | {"save_dex": "+4", "attack_bonus": "+5", "damage": "1d8 + 3+1d6"},
        ),
        (GOTHIC, {"AC": "11+法术环阶", "HP": "30"}, "", None),
        (GOTHIC, {"AC": "13", "HP": "6d8"}, "", None),
        (GOTHIC, {"环阶": "3"}, "", None),
        (
            HORROR,
            {"生命": "12", "防禦": "4", "攻擊": "9"},
            "",
            {"boxes": "12", "defense": "4", "pool": "9"},
        ),
        (HORROR, {"生命值": "耐力+體積", "防禦": "4"}, "", None),
    ],
)
def test_an_entry_gets_a_button_only_where_its_fields_give_figures(
    tmp_path, game, fields, text, inputs
):
    book = load_book(write_book(tmp_path, {"a": ("title: 甲", "乙")}, f"game: {game}\n"))
    button = parse_fragment(foe_button(book, '<b>"雪怪', fields, text))
    found = [json.loads(typed) for typed in button.xpath("//@data-add-foe")]
    assert found == ([inputs | {"character-name": '<b>"雪怪'}] if inputs else [])

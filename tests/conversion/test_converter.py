import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebook.conversion import Converter, interface_converter
from rulebook.conversion.glossary import read_lines, read_pairs
from rulebook.conversion.words import listed_words
from rulebook.support.scripts import SCRIPTS, other_script

AWKWARD = "一只发面包里后著乾鍊魟頭髮 a1_{}\\\n\r\0\ud800\udc00\uf900\U00020000😀"
texts = st.text(st.sampled_from(AWKWARD), max_size=20)
quick = settings(derandomize=True, max_examples=150, deadline=None)


def to_hant(terms=None):
    return Converter("zh-hans", "zh-hant", terms)


def test_text_is_left_alone_in_its_own_script():
    assert Converter("zh-hant", "zh-hant", {"干擾": "干扰"}).convert("皇后干擾") == "皇后干擾"


def test_context_reaches_across_markup():
    assert to_hant().convert_pieces(["召唤两", "只", "狼，头", "", "发"]) == [
        "召喚兩",
        "隻",
        "狼，頭",
        "",
        "髮",
    ]


def test_a_placeholder_counts_as_a_number():
    assert to_hant().convert("{count} 只，{name}只能") == "{count} 隻，{name}只能"


@pytest.mark.parametrize(
    ("terms", "text", "right"),
    [
        ({"链甲": "鍊甲"}, "穿着链甲", "穿著鍊甲"),
        ({"概率": "機率"}, "被发现的概率", "被發現的機率"),
        ({"米": "公尺"}, "游过3米", "游過3公尺"),
        ({"米": "公尺", "米拉": "米拉"}, "米拉跳3米", "米拉跳3公尺"),
        ({"她散发而立": "她散髮而立"}, "她散发而立，散发寒气", "她散髮而立，散發寒氣"),
        ({"a.c": "\\1", "": "空"}, "abc a.c", "abc \\1"),
    ],
)
def test_a_books_terms_win_longest_first(terms, text, right):
    assert to_hant(terms).convert(text) == right


def test_a_term_of_another_length_keeps_the_markup_in_place():
    converter = to_hant({"地下城主": "城主", "三米": "三公尺"})
    assert converter.convert_pieces(["地下", "城主跳三", "米远"]) == ["", "城主跳三", "公尺遠"]


@quick
@given(st.lists(texts, max_size=4), st.sampled_from(SCRIPTS))
def test_any_text_keeps_its_length_its_cuts_and_all_that_is_not_chinese(pieces, target):
    converter = Converter(other_script(target), target)
    converted = converter.convert_pieces(pieces)
    assert list(map(len, converted)) == list(map(len, pieces))
    assert "".join(converted) == converter.convert("".join(pieces))
    for old, new in zip("".join(pieces), "".join(converted), strict=True):
        assert old == new or (old.isalpha() and not old.isascii())


@quick
@given(st.lists(texts, max_size=4), st.dictionaries(texts.map(lambda text: text[:2]), texts))
def test_cuts_never_change_what_terms_write(pieces, terms):
    converter = to_hant(terms)
    assert "".join(converter.convert_pieces(pieces)) == converter.convert("".join(pieces))


def test_every_listed_word_is_spelt_as_listed():
    convert = to_hant().convert
    assert {word: convert(word) for word in listed_words()} == listed_words()


def test_no_word_is_listed_twice():
    words = [word for line in read_lines("words.txt") for word in line]
    assert sorted(words) == sorted(listed_words().values())
    written = [written for written, _ in read_pairs("interface.txt")]
    assert sorted(written) == sorted(set(written))


@pytest.mark.parametrize(
    ("written", "right"),
    [
        ("搜尋規則", "搜索规则"),
        ("複製連結", "复制链接"),
        ("恢復預設值", "恢复默认值"),
        ("匯入「{name}」", "导入“{name}”"),
        ("儲存供離線使用", "保存供离线使用"),
        ("儲存空間已滿", "存储空间已满"),
        ("正在載入計算機", "正在加载计算器"),
        ("計算機率", "计算概率"),
        ("刪除後無法復原", "删除后无法恢复"),
        ("還沒擲就留白", "还没掷就留空"),
        ("直線上的目標", "直线上的目标"),
        ("遠程武器的傷害類型", "远程武器的伤害类型"),
    ],
)
def test_the_sites_wording_follows_mainland_usage(written, right):
    assert interface_converter("zh-hans").convert(written) == right
    assert interface_converter("zh-hant").convert(written) == written


def test_a_books_text_keeps_its_own_words():
    assert Converter("zh-hant", "zh-hans").convert("預設「搜尋」") == "预设「搜寻」"


def test_importing_loads_no_dictionary():
    code = "import sys, rulebook.conversion; sys.exit('rjieba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

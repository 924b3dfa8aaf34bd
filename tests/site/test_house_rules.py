"""A book that extends another, with no site build."""

import re

import pytest

from rulebook.books import load_book
from rulebook.site.edition import edition
from rulebook.site.table import table_screen
from rulebook.support.errors import SourceError
from rulebook.support.markup import parse_fragment
from rulecalc import registry
from support.books import write_book
from support.pages import built_pages

BASE = {
    "fire": (
        "title: 火焰\nsummary: 每輪燒 1 點。\nterms: [{name: 灼傷, definition: 很痛。}]\n"
        "cards: [{group: harm, title: 著火, text: 每輪 1 點}]",
        "## 撲滅 {#out}\n\n花一個動作。\n\n## 其他\n\n### 火把 {#torch}\n\n- 價格：1\n- 重量：2",
    ),
    "ice": ("title: 寒冰", "和[撲滅](fire.md#out)無關，也不會灼傷。"),
}
SETTINGS = "card_groups: {harm: 傷害}\nnav: [{title: 危害, pages: [fire, ice]}]\ncredit: 原作者"


def house(tmp_path, pages, settings="", script="zh-hant"):
    write_book(tmp_path / "base", BASE, SETTINGS)
    return load_book(write_book(tmp_path / "ours", pages, "extends: ../base\n" + settings, script))


def test_a_house_rule_stands_first_on_the_bases_page_which_keeps_its_ids(tmp_path):
    body = "## 撲滅 {#out}\n\n不花動作。\n\n## 備註\n\n### 火把 {#torch}\n\n- 價格：5"
    book = house(tmp_path, {"fire": ("title: 火焰\nsummary: 改成 2 點。", body)})
    pages = built_pages(book)
    text = pages["fire"].text_content()
    assert text.index("本團房規") < text.index("不花動作") < text.index("每輪燒 1 點")
    ids = pages["fire"].xpath("//@id")
    assert len(ids) == len(set(ids))
    assert pages["fire"].get_element_by_id("out").getnext().text == "花一個動作。"
    assert "原作者" in text
    (torch,) = (entry for entry in book.pages["fire"].entries if entry.name == "火把")
    assert torch.fields == {"價格": "5", "重量": "2"}
    assert "【房規】改成 2 點。" in pages["ice"].xpath("//a[.='灼傷']/@data-definition")[0]
    assert pages["quick-reference"].text_content().count("改成 2 點。") == 2
    assert pages["house/index"].xpath("//ul//a/@href") == ["../fire.html"]


def test_a_replaced_page_takes_its_text_terms_cards_and_anchors_with_it(tmp_path):
    pages = built_pages(house(tmp_path, {"fire": ("title: 新火焰\nreplace: true", "不會燒。")}))
    assert "取代原書" in pages["fire"].text_content()
    assert not any("1 點" in root.text_content() for root in pages.values())
    assert pages["ice"].xpath("//p/a[not(@href='index.html')]/@href") == ["fire.html"]


def test_added_pages_join_the_menu_and_may_link_to_the_base(tmp_path):
    pages = {"luck": ("title: 運氣", "[見](fire.md#out)"), "acid": ("title: 強酸", "")}
    book = house(tmp_path, pages, "nav: [{title: 危害, pages: [acid]}]")
    groups = [(group.title, group.entries) for group in book.nav.entries]
    assert groups == [("房規", ("luck",)), ("危害", ("fire", "ice", "acid"))]


def test_each_layer_is_converted_from_its_own_script(tmp_path):
    book = house(tmp_path, {"fire": ("title: 火焰", "头发")}, script="zh-hans")
    for script, words in {"zh-hant": ("頭髮", "撲滅"), "zh-hans": ("头发", "扑灭")}.items():
        assert all(word in built_pages(book, script)["fire"].text_content() for word in words)


def test_a_chain_shows_every_layer(tmp_path):
    house(tmp_path, {"fire": ("title: 火焰", "第一層。")})
    top = write_book(tmp_path / "top", {"fire": ("title: 火焰", "第二層。")}, "extends: ours")
    pages = built_pages(load_book(top))
    for text in (pages["fire"].text_content(), pages["house/index"].text_content()):
        assert text.index("第二層") < text.index("第一層")
    ids = pages["fire"].xpath("//@id")
    assert len(ids) == len(set(ids))


def test_a_built_in_book_gives_its_game_and_loses_a_replaced_pages_calculators(tmp_path):
    switch, field = next(iter(registry.rulings("infinite-horror").items()))
    rival = list(field.spec.options)[1]
    pages = {
        "swim": ("title: 游泳\nreplace: true", "::: calculator roll"),
        "jump": ("title: 跳躍", "加倍。"),
    }
    settings = f"extends: infinite-horror\nrulings: {{{switch}: {rival}}}"
    book = load_book(write_book(tmp_path, pages, settings))
    assert (book.game, book.withdrawn, book.rulings) == (
        "infinite-horror",
        {"swim"},
        {switch: rival},
    )
    assert book.pages["swim"].calculators == ("roll",)
    assert book.pages["jump"].html.count('calculator="jump"') == 1
    in_use = edition(book, "zh-hant")
    forms = parse_fragment(table_screen(in_use))
    assert "swim" not in forms.xpath("//@data-calculator")
    assert set(forms.xpath(f"//select[@name='{switch}']/option[@selected]/@value")) == {rival}


@pytest.mark.parametrize("game", ["infinite-horror", "gothic-earth"])
def test_no_page_calls_a_reading_the_default_once_the_house_has_set_it_aside(tmp_path, game):
    fields = registry.rulings(game)
    rivals = {name: list(field.spec.options)[1] for name, field in fields.items()}
    book = load_book(write_book(tmp_path, {}, f"extends: {game}\nrulings: {rivals}"))
    pages = built_pages(book)
    for name, rival in rivals.items():
        switch = pages["rulings"].get_element_by_id(f"switch-{name}")
        assert switch.xpath(".//label[small='預設']/input/@value") == [rival]
        chosen, usual = switch.xpath(".//label/span/text()")
        note = f"房規 本團預設採用「{chosen}」，而不是「{usual}」。"
        assert [p.text_content() for p in switch.xpath("p[contains(., '預設')]")] == [note]
        for link in switch.xpath(".//a[starts-with(., '規則')]/@href"):
            page, anchor = link.split(".html#")
            assert pages[page].get_element_by_id(anchor).getnext().text_content() == note
    for page in book.pages.values():
        inherited = "".join(it.html for it in (*page.rulings, *page.cards))
        assert not re.search("預設|默认", inherited), page.id


def test_a_ruling_names_the_games_default_where_the_house_keeps_or_restores_it(tmp_path):
    write_book(tmp_path / "base", {}, "extends: infinite-horror\nrulings: {step: multiple}")
    settings = "extends: ../base\nrulings: {step: consume}"
    pages = built_pages(load_book(write_book(tmp_path / "ours", {}, settings)))
    for anchor, said in {
        "ruling-step": "預設採用「逐次扣除（4、9、15、22）」。",
        "ruling-bundle-dc": "預設採用「成品的傷害」。",
    }.items():
        assert pages["blast"].get_element_by_id(anchor).getnext().text_content() == said
    assert not pages["rulings"].find_class("rb-house-note")
    assert not pages["house/index"].xpath("//*[@id='readings']")


@pytest.mark.parametrize(
    ("settings", "front", "problem"),
    [
        ("extends: nowhere", "", r"book\.yml:4: .*neither a built-in book"),
        ("extends: .", "", "circle: ours extends ours"),
        ("extends: ../other", "", "circle: ours extends other extends ours"),
        ("", "replace: true", r"a\.md:3: there is no page 'a' to replace"),
        ("rulings: {a: b}", "", "rulings belong to a game"),
        ("game: gothic-earth\nrulings: {a: b}", "", "unknown key 'a'"),
        ("featured: [a#nowhere]", "", r"book\.yml:4: .*no id 'nowhere'"),
    ],
)
def test_faults_name_their_cause(tmp_path, settings, front, problem):
    write_book(tmp_path / "other", {}, "extends: ../ours")
    with pytest.raises(SourceError, match=problem):
        load_book(write_book(tmp_path / "ours", {"a": (f"title: 甲\n{front}", "")}, settings))

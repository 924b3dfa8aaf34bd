"""Pages copied from other sites, or saved through other programs, keep their rules and no more."""

from pathlib import Path

import pytest

from rulebook.support.errors import RulebookError

WIKI = (Path(__file__).parent / "data" / "wiki.txt").read_text(encoding="utf-8")
PROSE = "每輪擲一次骰子，成功就前進。"
RULES = f"移動\n{PROSE}\n*****\n攻擊\n{PROSE}\n"
MENU = "本團\n第 1 章\n給新手的話，以及主持人要先知道的事\n種族\n職業\n裝備\n"


@pytest.mark.parametrize(
    "text",
    [
        MENU + RULES + MENU,
        RULES + "本頁面最後修訂於2021年3月4日 12:00。\n免責聲明",
        RULES + "\n這篇文章有幫助嗎？\n\n標籤：戰鬥\n\n上一篇",
        RULES.replace("*****", "◆◇◆◇◆◇"),
        RULES.replace("*****", "-=-=-=-"),
        f"移動：\n{PROSE}\n攻擊：\n{PROSE}",
    ],
)
def test_only_the_rules_are_shown(imports, text):
    made = imports.file("a.txt", text)
    assert made.titles == ["移動", "攻擊"]
    assert made.words == f"移動{PROSE}攻擊{PROSE}"


def test_a_subtitle_or_a_figure_is_no_title(imports):
    text = f"火球\n三環塑能\n{PROSE}\n1.5 倍傷害\n{PROSE}\n\n冰箭\n一環咒法\n{PROSE}"
    assert imports.file("a.txt", text).titles == ["火球", "冰箭"]


def test_a_page_pasted_into_another_format_gives_the_same_book(imports, docx):
    lines = WIKI.replace(">", "&gt;").splitlines()
    clean = imports.file("a.txt", WIKI)
    for name, content in (
        ("a.html", "<br>".join(lines)),
        ("a.html", f"<pre>{WIKI}</pre>"),
        ("a.docx", docx("".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines))),
    ):
        assert imports.file(name, content).sources == clean.sources


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.html", "若HP<AC則失敗，若HP>AC則成功。"),
        ("a.md", "不要寫<style>或<title>。\n\n第二段。"),
        ("a.md", "<spell name>\n造成傷害。"),
    ],
)
def test_words_that_look_like_a_tag_are_kept(imports, name, text):
    assert imports.file(name, text).words == "a" + "".join(text.split())


def test_a_later_script_does_not_swallow_the_words_before_it(imports):
    made = imports.file("a.md", "別寫<script>。\n\n第二段。\n\n<script>alert(1)</script>")
    assert made.words == "a別寫<script>。第二段。"


def test_a_sound_is_set_apart_and_a_space_is_in_neither_link(imports):
    made = imports.file(
        "a.html",
        "<p><ruby>龍<rp>(</rp><rt>long</rt><rp>)</rp></ruby>。<select><option>容易</select>"
        '<a href="https://example.com/a">甲</a> <a href="https://example.com/b">乙</a>',
    )
    assert made.texts("//p") == ["龍(long)。甲 乙"]
    assert made.tree.xpath("//a/text()") == ["甲", "乙"]
    assert 'a <select> element "容易"' in made.report


def test_word_fields_and_annotated_characters_keep_their_text(imports, docx):
    field = '<w:fldSimple w:instr="REF x"><w:r><w:t>12</w:t></w:r></w:fldSimple>'
    ruby = (
        "<w:r><w:ruby><w:rt><w:r><w:t>dian</w:t></w:r></w:rt>"
        "<w:rubyBase><w:r><w:t>點。</w:t></w:r></w:rubyBase></w:ruby></w:r>"
    )
    assert imports.file("a.docx", docx(f"<w:p>{field}{ruby}</w:p>")).texts("//p") == ["12點。"]


@pytest.mark.parametrize("content", ["擲骰檢定。掷骰检定。", bytes(range(256))])
def test_a_refusal_says_which_command_has_the_option(imports, content):
    with pytest.raises(RulebookError, match=r"give --\w+.*run `rulebook import .*`--book BOOK`"):
        imports.file("a.txt", content)


def test_a_link_back_to_an_imported_page_is_no_menu(imports):
    made = imports.folder({"a.htm": PROSE, "b.htm": f"<p>{PROSE}<p><a href=a.htm>返回首頁</a>"})
    assert "[返回首頁](a.md)" in made.sources["b.md"]

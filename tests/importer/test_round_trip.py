"""Whatever is imported, the book loads and shows the same words in the same styles."""

import re
from html import escape
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from rulebook.support.markup import parse_fragment

SHARED = Path(__file__).parents[3] / "shared"
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)

PIECES = [
    *"*_`~[]()<>&#!\\|{}:=+-.\"' 12aZ力量。，：（",
    "**",
    "~~",
    "{#x}",
    "&amp;",
    "<b>",
    "1. ",
    ":::",
]
phrases = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
STYLES = {"b": "strong", "i": "em", "s": "s", "sup": "sup", "code": "code", "a": "a"}


def element(tag, inner):
    return f'<{tag} href="https://example.org/">{inner}</{tag}>'


inlines = st.recursive(
    phrases.map(escape),
    lambda inner: (
        st.lists(inner, max_size=3).map("".join)
        | st.builds(element, st.sampled_from(list(STYLES)), inner)
    ),
    max_leaves=6,
)


def is_unmarked(line):
    """A typed bullet or number becomes the list's own, and so leaves the words."""
    return not re.match(r"\s*(?:[-*+]\s|\d+[.)])", LexborHTMLParser(line).body.text())


lines = inlines.map("{}完。".format).filter(is_unmarked)


def wrapped(template):
    return lambda parts: "".join(template.format(part) for part in parts)


def containers(inner):
    some = st.lists(inner, min_size=1, max_size=3)
    rows = st.lists(some.map(wrapped("<td>{}</td>")), min_size=1, max_size=2).map(wrapped("<tr>{}"))
    return st.one_of(
        some.map("<br>".join),
        some.map(wrapped("<div>{}</div>")),
        some.map(wrapped("<li>{}</li>")).map("<ul>{}</ul>".format),
        some.map(wrapped("<li>{}</li>")).map("<ol start=7>{}</ol>".format),
        inner.map("<blockquote>{}</blockquote>".format),
        rows.map("<table>{}</table>".format),
        rows.map("<table><tr><th>頭<th>尾{}</table>".format),
    )


leaves = (
    lines
    | lines.map("<div><h3>{}</h3></div>".format)
    | phrases.map(escape).map("<pre>{}\n\n完</pre>".format)
)
pages = st.recursive(leaves, containers, max_leaves=6)


def squeezed(text):
    return "".join(text.split())


@seeded
@given(pages)
def test_any_html_keeps_its_words(imports, page):
    made = imports.folder({"a.html": f"<h1>題</h1><h2>節</h2><p>起。</p>{page}"})
    shown = LexborHTMLParser(page).body.text()
    # Bars in line after line become the borders of a table.
    assert made.words.replace("|", "") == "題節起。" + squeezed(shown).replace("|", "")


@seeded
@given(inlines)
def test_any_line_keeps_each_character_and_its_style(imports, line):
    page = f"<p>起{line}完。</p>"
    made = imports.file("a.html", page)
    original = parse_fragment(LexborHTMLParser(page).body.inner_html)
    assert made.words == "a" + squeezed(original.text_content())
    for old, new in STYLES.items():
        styled = made.tree.xpath(f"//{new}//text()")
        assert squeezed("".join(styled)) == squeezed("".join(original.xpath(f"//{old}//text()")))


@seeded
@given(
    st.lists(phrases | st.sampled_from(["力量", "生命：", "****", "• 力量", "力\t1"]), max_size=8)
)
def test_any_text_keeps_its_words(imports, lines):
    text = "\n".join(["起。", *lines, "完。"])
    made = imports.file("a.txt", text)
    titles = "".join(entry.title for entry in made.book.nav.entries if not isinstance(entry, str))
    assert sorted(re.findall(r"[^\W\d_]", made.words + titles)) == sorted(
        re.findall(r"[^\W\d_]", "a" + text)
    )


@seeded
@given(st.lists(phrases | st.sampled_from(["\n", "\n\n", "\n# ", "\n- ", "\n> ", "\n|-|-|\n"])))
def test_any_markdown_keeps_its_chinese(imports, parts):
    text = "起。\n\n" + "".join(parts)
    made = imports.folder({"a.md": "# 題\n\n" + text.replace("\n# ", "\n## ")})
    assert made.words.count("力") + made.report.count("力") >= text.count("力")


def shared(name):
    if not (SHARED / name).exists():
        pytest.skip("the original pages are other people's writing, and are not in the project")
    return SHARED / name


@pytest.mark.parametrize(
    ("game", "first", "last", "count"),
    [("infinite-horror", 81, 193, 14), ("gothic-earth", 11, 132, 12)],
)
def test_the_original_sources(imports, game, first, last, count):
    path = shared(f"sources/{game}.txt")
    made = imports.path(path, game=game)
    rules = path.read_text(encoding="utf-8").split("\n")[first - 1 : last]
    wanted = re.sub(r"\*{3,}|•", "", squeezed("".join(rules)))
    assert made.words.replace(":", "") == wanted.replace(":", "")
    assert len(made.titles) == count
    assert made.report.count("matched to") == count


@pytest.mark.parametrize(
    ("name", "encoding", "selector", "tables"),
    [
        ("winchm-no-headings.htm", "utf-8", "#winchm_template_content", 1),
        ("gb2312-one-table.html", "gbk", "body", 1),
        ("word-merged-cells.html", "gbk", "body", 2),
        ("gbk-labelled-gb2312.htm", "gbk", "body", 6),
    ],
)
def test_the_sample_pages(imports, name, encoding, selector, tables):
    path = shared(f"samples/{name}")
    made = imports.path(path)
    original = LexborHTMLParser(path.read_text(encoding=encoding)).css_first(selector).text()
    # A name that becomes a heading loses the colon or the full stop after it.
    marks = "[:：·]|(?<=[a-z])[。.]"
    assert re.sub(marks, "", squeezed(original)) in re.sub(marks, "", made.book.title + made.words)
    assert len(made.tree.xpath("//table")) == tables

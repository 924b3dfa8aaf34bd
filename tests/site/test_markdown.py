"""Markdown as Chinese is written, and text that stays text."""

import pytest

from rulebook.books.markdown import MarkdownError, render_markdown

RENDERED = {
    "**注意：**本回合": "<strong>注意：</strong>本回合",
    "見**「甲」**和**乙**。": "見<strong>「甲」</strong>和<strong>乙</strong>。",
    "減值*2，距離*4": "減值*2，距離*4",
    "a*2 and b*４": "a*2 and b*４",
    "**5 倍**": "<strong>5 倍</strong>",
    "很*重要*的": "很<em>重要</em>的",
    "第一行，\n第二行": "第一行，第二行",
    "**第一行**\n第二行": "<strong>第一行</strong>第二行",
    "first\nsecond": "first\nsecond",
    "{{ config }} {% raw %} --8<-- 'x'": "{{ config }} {% raw %} --8&lt;-- 'x'",
    "甲<script>alert(1)</script>乙": "甲乙",
    '甲<b onclick="x()" style="color:red">乙</b>': "甲<b>乙</b>",
    '甲<a href="javascript:x()">乙</a>': "甲<a>乙</a>",
    "加上 <Strength> 加值": "加上 &lt;Strength&gt; 加值",
    "甲<font size=7>乙</font>": "甲乙",
    "甲<!--hosted-->乙": "甲乙",
    "[射程]: 9米": "[射程]: 9米",
    "[傷害]: 5L/輪": "[傷害]: 5L/輪",
    "[跳]\n\n[跳]:\n  jump.md": '<a href="jump.md">跳</a>',
    "甲\n\n[//]: 密\n[註]: # (密)\n[comment]: <> (密)": "甲",
}


@pytest.mark.parametrize(("source", "html"), RENDERED.items())
def test_a_paragraph(source, html):
    assert render_markdown(source) == f"<p>{html}</p>\n"


def test_a_calculator_in_a_code_block_is_only_text():
    assert "<div" not in render_markdown("```\n::: calculator blast\n```")


@pytest.mark.parametrize("mark", ["[", "![", "[1,2) "])
def test_unclosed_brackets_are_text_and_spoil_no_link(mark):
    html = render_markdown(f"{mark * 20_000}見[跳躍](jump.md)")
    assert html == f'<p>{mark * 20_000}見<a href="jump.md">跳躍</a></p>\n'


def test_a_bracket_in_code_may_stand_in_a_link():
    assert render_markdown("[`[`](a.md)") == '<p><a href="a.md"><code>[</code></a></p>\n'


@pytest.mark.parametrize("tag", ["<div>", "<div/>"])
def test_absurd_nesting_is_refused_before_it_is_parsed(tag):
    with pytest.raises(MarkdownError, match="may nest 200 deep") as refusal:
        render_markdown("甲\n\n" + tag * 50_000)
    assert refusal.value.line == 2


def test_deep_lists_keep_their_text():
    assert "第39層" in render_markdown("".join(f"{'  ' * n}- 第{n}層\n" for n in range(40)))

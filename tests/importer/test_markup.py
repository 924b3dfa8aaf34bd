"""HTML, Markdown and Word files."""

import base64

import pytest

from rulebook.support.errors import RulebookError

PROSE = "每輪擲一次骰子，成功就前進。"


def test_headings_that_are_only_styled(imports):
    made = imports.file(
        "a.htm",
        f"""<title>航海</title><style>#name {{ font-size: 22px }}</style>
        <div id="site_navigation">Help &gt; <a href="x.htm">規則</a></div><div id=name>航海</div>
        <P><SPAN style="COLOR: blue">划船</SPAN></P><P>{PROSE}<br><b>翻船</b>：<br>{PROSE}</P>
        <P><FONT color=#0000ff>提燈：</FONT><BR>{PROSE}<BR><B>注意。</B>{PROSE}
        <div class="sidebar">側欄裡的規則也是規則。</div>
        <div id="page_footer">Copyright &copy; 2014.</div>""",
    )
    assert (made.book.title, made.titles) == ("航海", ["划船", "提燈"])
    assert made.texts("//h2") == ["翻船"]
    assert made.words.endswith("側欄裡的規則也是規則。")
    assert "a.htm:2: left out: site menu" in made.report
    assert "a.htm:6: left out: site menu" in made.report


def test_gbk_labelled_as_gb2312_or_as_anything_else(imports):
    for label in ("gb2312", "utf-8", "iso-8859-1"):
        page = f'<meta charset="{label}"><p>鎗术与瞭望的检定都使用感知，失败时没有任何效果。'
        assert "鎗术与瞭望" in imports.file("a.HTML", page.encode("gbk")).words
    mislabelled = page.replace("iso-8859-1", "big5").encode("gbk")
    assert "鎗术与瞭望" in imports.file("a.html", mislabelled, encoding="gbk").words


def test_word_markup_and_merged_cells(imports):
    made = imports.file(
        "a.html",
        """<p class=MsoNormal>每輪<span lang=EN-US>1</span>次，
        成功就<o:p></o:p>前進。<!--[if gte vml 1]><v:shape>圖</v:shape><![endif]--></p>
        <p style="mso-list:l0 level1 lfo1"><![if !supportLists]><span style="font-family:Wingdings">
        <span style="mso-list:Ignore">l<span>&nbsp;&nbsp;</span></span></span><![endif]>繩子</p>
        <table><tr><td><b>船</b><td><b>速度</b><tr><td colspan=2>小船
        <tr><td rowspan=2>舢舨<td>10<sup>2</sup><tr><td><p>3<p>4</table></table>尾""",
    )
    assert made.texts("//p") == ["每輪1次，成功就前進。", "尾"]
    assert made.texts("//li") == ["繩子"]
    assert made.texts("//th") == ["船", "速度"]
    assert made.texts("//td[@colspan=2] | //td[@rowspan=2] | //sup") == ["小船", "舢舨", "2"]
    assert "3<br>4" in made.sources["a.md"]


def test_html_lists_keep_their_numbers(imports):
    made = imports.file(
        "a.html",
        "<ol start=4><li>甲<li value=9>乙</li><ul><li>丙</ul></ol><ol type=A><li>丁。</ol>",
    )
    assert [ol.get("start") for ol in made.tree.iter("ol")] == ["4", "9"]
    assert made.texts("//ol/li/ul/li") == ["丙"]
    assert made.words.endswith("A.丁。")


def test_a_table_that_only_frames_the_page_is_dropped(imports):
    made = imports.file("a.html", f"<table><tr><td><h1>划船</h1><p>{PROSE}</table>")
    assert (made.titles, made.rows()) == (["划船"], [])


def test_nothing_that_runs_gets_through(imports):
    made = imports.file(
        "a.html",
        """<p onclick="go()">甲{{ 7*7 }}{% include "x" %}。</p>
        <script>go()</script><iframe src="frame.html"></iframe><svg onload="go()"></svg>
        <p><a href="javascript:go()">乙</a><img onerror="go()">&lt;script&gt;go()&lt;/script&gt;
        <p>::: calculator jump<p>--8&lt;-- "book.yml"<div data-rb-calculator="jump"></div>""",
    )
    assert {element.tag for element in made.tree.iterdescendants()} == {"p"}
    assert not made.tree.xpath("//p/@*")
    assert made.texts("//p") == [
        '甲{{ 7*7 }}{% include "x" %}。',
        "乙<script>go()</script>",
        "::: calculator jump",
        '--8<-- "book.yml"',
    ]
    assert "a.html:2: left out: a <script>" in made.report


def test_a_picture_inside_the_page(imports, png):
    data = base64.b64encode(png).decode()
    made = imports.file("a.html", f'<p>{PROSE}<img alt="海圖" src="data:image/png;base64,{data}">')
    assert [path.read_bytes() for path in made.book.pictures.values()] == [png]


@pytest.mark.parametrize("tag", ["div", "div/", "font", "blockquote", "ul><li", "table><tr><td"])
def test_absurd_nesting_is_refused(imports, tag):
    with pytest.raises(RulebookError, match="nest past the limit"):
        imports.file("a.html", f"<{tag}>" * 50_000 + PROSE)


def test_many_unclosed_tags_are_no_fault(imports):
    assert imports.file("a.html", f"<font size=3>{PROSE}<br>" * 1500).words.count(PROSE) == 1500


@pytest.mark.parametrize("mark", ["[[", "![[", "^[", "[^"])
def test_unclosed_brackets_are_text(imports, mark):
    made = imports.file("a.md", f"{PROSE}{mark * 20_000}甲[乙](https://example.com/)[[a|丙]]")
    assert made.words == f"a{PROSE}{mark * 20_000}甲乙丙"
    assert made.texts("//a") == ["乙", "丙"]


@pytest.mark.parametrize("line", [":::note", "::: 注意", "- :::tip", "$$a"])
def test_blocks_left_open_past_the_limit_are_refused(imports, line):
    with pytest.raises(RulebookError, match="box or equation markup is past the limit of 200"):
        imports.file("a.md", f"{line}\n\n" * 20_000)


def test_closed_blocks_do_not_count_against_the_limit(imports):
    text = ":::note\n甲。\n:::\n\n$$x\n$$\n\n$$y$$ 乙。\n\n::: calculator jump\n\n"
    assert len(imports.file("a.md", text * 201).texts("//blockquote")) == 201


def test_a_box_left_open_on_the_last_line(imports):
    assert imports.file("a.md", f"> :::note\n> {PROSE}\n>").words == f"a{PROSE}"


@pytest.mark.parametrize("encoding", ["utf-32-le", "utf-32-be"])
def test_utf_32_needs_no_byte_order_mark(imports, encoding):
    assert imports.file("a.txt", PROSE.encode(encoding)).words == f"a{PROSE}"


def test_markdown_keeps_what_a_renderer_would_drop(imports):
    made = imports.file(
        "a.md",
        "---\ntitle: 划船\naliases: [搖櫓]\ndraft: false\n---\n"
        "減值*2，距離*4，**注意：**輸入 .ra <skill>[^1]。\n\n"
        "| 船 | 速度 |\n|---|---|\n| 舢舨 | 3 | 逆流減半 |\n\n"
        "    縮排的段落。\n\n::: calculator jump\n\n```\n{{ 原樣 }}\n```\n\n[^1]: 腳註。\n",
    )
    assert made.book.pages["hua-chuan"].aliases == ("搖櫓",)
    assert made.texts("//p") == [
        "減值*2，距離*4，注意：輸入 .ra <skill>[1]。",
        "縮排的段落。",
        "::: calculator jump",
        "[1] 腳註。",
    ]
    assert made.rows()[1] == ["舢舨", "3", "逆流減半"]
    assert made.texts("//strong | //pre") == ["注意：", "{{ 原樣 }}"]
    assert "a.md:1: left out: front matter: draft" in made.report


def test_markdown_nested_too_deeply_is_refused(imports):
    with pytest.raises(RulebookError, match="nest"):
        imports.file("a.md", ">" * 5000 + PROSE)


def paragraph(text, properties="", run=""):
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:rPr>{run}</w:rPr><w:t>{text}</w:t></w:r></w:p>"


def item(text, number, depth=0):
    return paragraph(
        text, f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>'
    )


def cell(text, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(text)}</w:tc>"


def numbering(number, *levels):
    defined = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (form, text) in enumerate(levels)
    )
    return (
        f'<w:abstractNum w:abstractNumId="{number}">{defined}</w:abstractNum>'
        f'<w:num w:numId="{number}"><w:abstractNumId w:val="{number}"/></w:num>'
    )


def test_a_word_file(imports, docx, png):
    heading = '<w:pStyle w:val="1"/>'
    span, merge = '<w:gridSpan w:val="2"/>', '<w:vMerge w:val="restart"/>'
    body = [
        paragraph("航海手冊", '<w:pStyle w:val="Title"/>'),
        paragraph("划船", heading),
        item("解開纜繩。", 1),
        item("先看風向。", 1, depth=1),
        paragraph(PROSE),
        item("開始划槳。", 1),
        item("天黑就停。", 2),
        '<w:p><w:hyperlink w:anchor="lamp"><w:r><w:t>見提燈</w:t></w:r></w:hyperlink></w:p>',
        paragraph("提燈", heading).replace("<w:r>", '<w:bookmarkStart w:name="lamp"/><w:r>'),
        "<w:p><m:oMath><m:f><m:num><m:r><m:t>油+1</m:t></m:r></m:num>"
        "<m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath></w:p>",
        f"<w:tbl><w:tr>{cell('燈', span)}</w:tr><w:tr>{cell('油燈', merge)}{cell('6')}</w:tr>"
        f"<w:tr>{cell('', '<w:vMerge/>')}{cell('3')}</w:tr></w:tbl>",
        '<w:p><w:r><w:pict><v:imagedata r:id="in"/><v:imagedata r:id="out"/></w:pict></w:r></w:p>',
    ]
    made = imports.file(
        "手冊.DOCX",
        docx(
            "".join(body),
            relationships='<Relationship Id="in" Type="image" Target="media/1.png"/>'
            '<Relationship Id="out" Type="image" Target="media/1.png"/>',
            media=png,
            styles='<w:style w:type="paragraph" w:styleId="1">'
            '<w:name w:val="heading 1"/></w:style>',
            numbering=numbering(1, ("decimal", "%1."), ("bullet", ""))
            + numbering(2, ("chineseCounting", "（%1）")),
            comments=f'<w:comment w:id="1">{paragraph("待查")}</w:comment>',
        ),
    )
    assert (made.book.title, made.titles) == ("航海手冊", ["划船", "提燈"])
    assert made.texts("//ol/li/ul/li") == ["先看風向。"]
    assert made.texts("//ol[@start=2]") == ["開始划槳。"]
    assert "（一）天黑就停。" in made.words
    assert made.tree.xpath("//a/@href") == ["ti-deng.html"]
    assert "(油+1)/2" in made.words
    assert made.texts("//*[@colspan=2] | //*[@rowspan=2]") == ["燈", "油燈"]
    assert [path.read_bytes() for path in made.book.pictures.values()] == [png]
    assert "left out: its comments" in made.report


@pytest.mark.parametrize("look", ["<w:b/>", '<w:sz w:val="32"/>', '<w:color w:val="0000FF"/>', ""])
def test_a_word_file_without_heading_styles(imports, docx, look):
    body = "".join(paragraph(title, run=look) + paragraph(PROSE) for title in ("划船", "提燈"))
    assert imports.file("a.docx", docx(body)).titles == ["划船", "提燈"]


def test_a_word_file_that_unpacks_past_the_limit(imports, docx, monkeypatch):
    monkeypatch.setattr("rulebook.importer.limits.DOCX_BYTES", 2**20)
    with pytest.raises(RulebookError, match="unpacked, it is larger than the limit of 1 MB"):
        imports.file("a.docx", docx(paragraph(PROSE), media=bytes(2**21)))


def test_what_changes_a_rule_is_not_flattened(imports):
    made = imports.file(
        "a.html",
        "<p>速度×<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>。"
        '<ul><li style="text-decoration: line-through">舊規則。</ul>'
        "<table><tr><th>船<th>速度<tr><td>○舢舨<td>3|4</table>",
    )
    assert made.texts("//p | //s") == ["速度×1/2。", "舊規則。"]
    assert made.rows()[1] == ["○舢舨", "3|4"]

"""Word files: what is hidden stays out, cells keep their columns, and figures their values."""

import io
import zipfile

import pytest

PROSE = "每輪擲一次骰子。"
SECRET = "暗門在井底"
CHANGE = 'w:id="1" w:author="GM"'
NUMBERED = '<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="1"/></w:numPr>'
STYLES = (
    '<w:style w:type="character" w:styleId="Base"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:type="character" w:styleId="Aside"><w:basedOn w:val="Base"/></w:style>'
    '<w:style w:styleId="Notes"><w:rPr><w:vanish/></w:rPr></w:style>'
)
WHITE = '<w:color w:val="FFFFFF"/>'


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, properties=""):
    content = content if content.startswith("<") else run(content)
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def cell(content, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{paragraph(content)}</w:tc>"


def row(*cells, properties=""):
    cells = "".join(each if each.startswith("<") else cell(each) for each in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{cells}</w:tr>"


def table(*rows):
    return f"<w:tbl>{''.join(rows)}</w:tbl>"


def text_box(text, style=""):
    box = f"<v:textbox><w:txbxContent>{paragraph(text)}</w:txbxContent></v:textbox>"
    return paragraph(f'<w:r><w:pict><v:oval style="{style}">{box}</v:oval></w:pict></w:r>')


def math(name, **parts):
    inside = (
        f"<m:{key}>{text if text.startswith('<') else term(text)}</m:{key}>"
        for key, text in parts.items()
    )
    return f"<m:{name}>{''.join(inside)}</m:{name}>"


def term(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


def equation(*terms):
    return f"<m:oMath>{''.join(terms)}</m:oMath>"


def field(code):
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    return f"{mark('begin')}<w:r><w:instrText>{code}</w:instrText></w:r>{mark('end')}"


def with_parts(package, changes):
    with zipfile.ZipFile(io.BytesIO(package)) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(data := io.BytesIO(), "w") as new:
        for name, content in changes(parts).items():
            new.writestr(name, content)
    return data.getvalue()


HIDDEN = {
    "directly": paragraph(run(SECRET, "<w:vanish/>")),
    "on the web": paragraph(run(SECRET, "<w:webHidden/>")),
    "by a style's base": paragraph(run(SECRET, '<w:rStyle w:val="Aside"/>')),
    "by a paragraph's style": paragraph(SECRET, '<w:pStyle w:val="Notes"/>'),
    "in white": paragraph(run(SECRET, WHITE)),
    "under black": paragraph(run(SECRET, '<w:highlight w:val="black"/>')),
    "in a hidden row": table(row(SECRET, "1", properties="<w:hidden/>")),
    "in a hidden shape": text_box(SECRET, "visibility: hidden"),
    "in an equation": paragraph(
        equation(f"<m:r><w:rPr><w:vanish/></w:rPr><m:t>{SECRET}</m:t></m:r>")
    ),
    "in a hidden footnote": paragraph(
        '<w:r><w:rPr><w:vanish/></w:rPr><w:footnoteReference w:id="2"/></w:r>'
    ),
    "deleted": paragraph(f"<w:del {CHANGE}>{run(SECRET)}</w:del>"),
    "moved away": paragraph(f"<w:moveFrom {CHANGE}>{run(SECRET)}</w:moveFrom>"),
    "deleted in an equation": paragraph(equation(f"<w:del {CHANGE}>{term(SECRET)}</w:del>")),
    "in a deleted row": table(row(SECRET, "1", properties=f"<w:del {CHANGE}/>")),
    "in a deleted cell": table(row(cell(SECRET, f"<w:cellDel {CHANGE}/>"))),
}


@pytest.mark.parametrize("way", HIDDEN)
def test_hidden_text_is_reported_and_not_published(imports, docx, way):
    notes = f'<w:footnote w:id="2">{paragraph(SECRET)}</w:footnote>'
    made = imports.file(
        "a.docx", docx(paragraph(PROSE) + HIDDEN[way], styles=STYLES, footnotes=notes)
    )
    assert made.words == "a" + PROSE
    assert "a.docx" in made.report.partition("left out:")[0].rpartition("\n")[2]
    assert SECRET not in made.report


def test_strict_xml_hides_too(imports, docx):
    def strict(parts):
        old = b"http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        new = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
        return {name: part.replace(old, new) for name, part in parts.items()}

    package = with_parts(docx(paragraph(PROSE) + HIDDEN["directly"]), strict)
    assert imports.file("a.docx", package).words == "a" + PROSE


@pytest.mark.parametrize(
    "body",
    [
        paragraph(run(PROSE, '<w:vanish w:val="0"/>'), '<w:pStyle w:val="Notes"/>'),
        paragraph(PROSE, "<w:rPr><w:vanish/></w:rPr>"),
        paragraph(run(PROSE, WHITE), '<w:shd w:val="clear" w:fill="000080"/>'),
        table(row(cell(run(PROSE, WHITE), '<w:shd w:val="clear" w:fill="000000"/>'))),
        paragraph(f"<w:ins {CHANGE}>{run(PROSE)}</w:ins>"),
        text_box(PROSE),
        paragraph("每", '<w:framePr w:dropCap="drop"/>') + paragraph(PROSE[1:]),
    ],
)
def test_what_word_shows_is_kept(imports, docx, body):
    assert imports.file("a.docx", docx(body, styles=STYLES)).texts("//p") == [PROSE]


START, MERGED = '<w:vMerge w:val="restart"/>', cell("", "<w:vMerge/>")
LATE = '<w:gridBefore w:val="1"/>'


@pytest.mark.parametrize(
    ("rows", "grid"),
    [
        ([row("近", "遠", properties=LATE), row("弓", "1", "2")], "|近|遠 弓|1|2"),
        ([row("甲", cell("乙", START), "丙"), row(MERGED, "1", properties=LATE)], "甲|乙|丙 |乙|1"),
        (
            [row(cell("甲", START), "乙", properties="<w:tblHeader/>"), row(MERGED, "1")],
            "甲|乙 甲|1",
        ),
        (
            [
                row(cell("甲", '<w:hMerge w:val="restart"/>'), cell("", "<w:hMerge/>")),
                row("1", "2"),
            ],
            "甲|甲 1|2",
        ),
        (
            [row(cell("甲", START), "乙"), '<w:bookmarkStart w:name="x"/>', row(MERGED, "1")],
            "甲|乙 甲|1",
        ),
        (
            [row("甲", "乙"), row(cell("丙", '<w:gridSpan w:val="2"/>')), row("1", MERGED)],
            "甲|乙 丙|丙 1|",
        ),
        (
            [row("甲", "乙"), row(cell(run(SECRET, "<w:vanish/>")), "1")],
            "甲|乙 |1",
        ),
    ],
)
def test_cells_keep_their_columns(imports, docx, rows, grid):
    assert imports.file("a.docx", docx(table(*rows))).grid() == grid


HALF = math("f", num="1", den="2")


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (equation(term("2"), HALF), "2 1/2"),
        (run("2") + equation(HALF), "2 1/2"),
        (equation(HALF, term("力量")), "(1/2)力量"),
        (equation(term("6÷"), HALF), "6÷(1/2)"),
        (equation(math("f", num="1", den="2a")), "1/(2a)"),
        (equation(math("sSup", e="x", sup="2"), term("3")), "x^2 3"),
        (equation(math("rad", deg="3", e="8")), "8^(1/3)"),
        (equation(math("sSubSup", e="a", sub="1", sup="n+1")), "a_1^(n+1)"),
        (run("2") + field(r"EQ \f(1,2)"), "2 1/2"),
        (field(r"EQ 2\f(1,2)"), "2 1/2"),
        (field(r"EQ \f(力量+1,\r(2))"), "(力量+1)/(√2)"),
        (field(r'EQ \* jc2 \* "Font:宋体" \* hps10 \o\ad(\s\up 9(li),力)'), "力"),
        (run("2\uf0b43", '<w:rFonts w:ascii="Symbol"/>'), "2×3"),
        (run("³", '<w:rFonts w:hAnsi="Symbol"/>') + run("3"), "≥3"),
    ],
)
def test_equations_and_symbols_keep_their_value(imports, docx, content, shown):
    made = imports.file("a.docx", docx(paragraph(run("結果是") + content + run("。"))))
    assert made.texts("//p") == [f"結果是{shown}。"]


def test_articles_count_on_across_chapters_and_past_deleted_ones(imports, docx):
    level = (
        '<w:lvl w:ilvl="{}"><w:start w:val="{}"/><w:numFmt w:val="chineseCountingThousand"/>'
        '{}<w:lvlText w:val="{}"/></w:lvl>'
    ).format
    levels = level(0, 1, "", "第%1章") + level(1, 100, '<w:lvlRestart w:val="0"/>', "第%2條")
    numbering = (
        f'<w:abstractNum w:abstractNumId="1">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>'
    )
    chapter = paragraph("總則。", NUMBERED.format(0)) + paragraph(PROSE, NUMBERED.format(1))
    gone = paragraph(
        f"<w:del {CHANGE}>{run(SECRET)}</w:del>",
        NUMBERED.format(1) + f"<w:rPr><w:del {CHANGE}/></w:rPr>",
    )
    made = imports.file("a.docx", docx(chapter + gone + chapter, numbering=numbering))
    assert f"第一百條{PROSE}第二章總則。第一百零一條{PROSE}" in made.words


def test_embedded_documents_are_read_in_place(imports, docx):
    archive = (
        'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="x"\n\n--x\n'
        "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
        "<p>=E4=B9=99=E3=80=82</p>\n--x--"
    )
    chunks = {
        "a.htm": f"<p>甲。<span hidden>{SECRET}</span></p>",
        "b.mht": archive,
        "c.docx": docx(paragraph("丙。")),
        "d.txt": "丁。",
        "e.rtf": r"{\rtf1 x}",
    }
    package = docx(
        "".join(f'<w:altChunk r:id="{name}"/>' for name in chunks) + paragraph(PROSE),
        "".join(f'<Relationship Id="{name}" Type="aFChunk" Target="/{name}"/>' for name in chunks),
    )
    made = imports.file("a.docx", with_parts(package, lambda parts: parts | chunks))
    assert made.texts("//p") == ["甲。", "乙。", "丙。", "丁。", PROSE]
    assert "left out: a document embedded in it" in made.report


def test_a_broken_reference_costs_only_itself(imports, docx):
    broken = (
        '<w:r><w:pict><v:imagedata r:id="null"/><v:imagedata r:id="none"/></w:pict>'
        f'<w:footnoteReference w:id="9"/></w:r><w:hyperlink r:id="none">{run(PROSE)}</w:hyperlink>'
    )
    link = '<Relationship Id="null" Type="image" Target="../NULL"/>'
    made = imports.file("a.docx", docx(paragraph(broken), link))
    assert made.texts("//p") == [PROSE]
    assert "left out: a picture" in made.report


def test_a_footnote_stays_on_the_page_that_cites_it(imports, docx):
    heading, mark = '<w:outlineLvl w:val="0"/>', '<w:r><w:footnoteReference w:id="2"/></w:r>'
    body = paragraph("划船", heading) + paragraph(run(PROSE) + mark)
    body += paragraph("提燈", heading) + paragraph(PROSE)
    notes = f'<w:footnote w:id="2">{paragraph("逆流減半。")}</w:footnote>'
    made = imports.file("a.docx", docx(body, footnotes=notes))
    assert made.words == f"划船{PROSE}[1][1]逆流減半。提燈{PROSE}"

"""Markdown as Obsidian, Notion, 语雀 and documentation sites write it."""

import pytest

PROSE = "每輪擲一次骰子。"
SECRET = "暗門在井底"


@pytest.mark.parametrize(
    "hidden",
    [
        "%%X%%",
        "%%\n\n# X\n\n%%",
        "%%X\n\nX",
        "%%`a` X `b`%%",
        "<!-- X\n\nX -->",
        "\n\n[//]: # (X)",
        "\n[comment]: <> (X)",
        "{>>X<<}",
        "{--X--}",
        "{% comment %}X{% endcomment %}",
        '<span style="display: none">X</span>',
        "\n\n<div hidden>\n\n## X\n\nX\n\n</div>",
        '\n\n<section class="secret">\nX\n</section>',
        "%%[^1]%%\n\n[^1]: X",
        "\n\n```ad-note\n%%X%%\n```",
    ],
)
def test_comments_are_reported_and_not_published(imports, hidden):
    made = imports.file("a.md", PROSE + hidden.replace("X", SECRET))
    assert made.words == "a" + PROSE
    assert "left out:" in made.report
    assert SECRET not in made.report


@pytest.mark.parametrize(
    "front",
    [
        "---\ndraft: true\n---",
        '---\npublish: "False" # 未完\n---',
        "\n---\n標籤: [甲]\npublished: no\n---",
        "---\ntitle: 甲: 乙\ndg-publish: false\n---",
        "---\ndraft：true\n---",
        "---\n# 註\nstatus: draft\n...",
        "+++\ndraft = true\n+++",
    ],
)
def test_a_draft_is_left_out_even_where_it_is_embedded(imports, front):
    made = imports.folder({"a.md": f"{PROSE}![[b]]", "b.md": f"{front}\n{SECRET}"})
    assert made.words == f"a{PROSE}b"
    assert "b.md: left out: it is marked as not for publishing" in made.report


def test_a_comment_moves_neither_rows_nor_line_numbers(imports):
    made = imports.file("a.md", "|船|速度|\n|-|-|\n%%\n甲\n%%\n|舢舨%%a|b%%|3|\n\n[[無]]")
    assert made.grid() == "船|速度 舢舨|3"
    assert "a.md:8: left out: a link" in made.report


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("寫作`%%註%%`。", "寫作%%註%%。"),
        ("機率50%%。", "機率50%%。"),
        ("上限是力量*體型*倍率。", "上限是力量*體型*倍率。"),
        ("費用：(距離+1)*人數*天數", "費用：(距離+1)*人數*天數"),
        ("a*b*c*d*e", "a*b*c*d*e"),
        ("**力量*體型*倍率**", "力量*體型*倍率"),
        ("施放*火球術*時，角色*不能*移動。", "施放火球術時，角色不能移動。"),
        ("這是==**重點**==。", "這是重點。"),
        ("若HP==0且MP==0。", "若HP==0且MP==0。"),
        ("**注意： **甲**乙****丙**。", "注意： 甲乙丙。"),
        ("**甲**和 **乙** 。", "甲和 乙 。"),
        ("擲[[2d6+1]]，或10 ^2", "擲[[2d6+1]]，或10 ^2"),
        ("甲。 ^a1b2c3", "甲。"),
        ("改為{~~3~>4~~}{++點++}。", "改為4點。"),
        (r"是$\frac{力量+1}{2}\times 50%$。", "是(力量+1)/2×50%。"),
        ("$$\n2\\frac{1}{2} < x\n$$", "2 1/2<x"),
        ("花$5，或$10。", "花$5，或$10。"),
        ("![](https://example.com/a.svg#card=math&code=%5Cfrac%7B1%7D%7B2%7D&id=x)", "1/2"),
        ("是<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>。", "是1/2。"),
        ("!!! 小心 陷阱", "!!! 小心 陷阱"),
    ],
)
def test_signs_keep_their_meaning(imports, typed, shown):
    assert imports.file("a.md", typed).texts("//p") == [shown]


@pytest.mark.parametrize(
    "box",
    [
        "> [!warning] 夜裡\n> X",
        "> [!faq]- 夜裡\n>\n> X",
        "> [!夜裡]\n> X",
        '!!! warning "夜裡"\n    X',
        '???+ note inline "夜裡"\n\n    X',
        ":::tip 夜裡\nX\n:::",
        ":::note[夜裡]\nX\n\n:::",
        "```ad-note\ntitle: 夜裡\nX\n```",
        '{% hint style="info" %}\n**夜裡**\n\nX\n{% endhint %}',
        "<aside>\n**夜裡**\n\nX\n\n</aside>",
        "<aside>**夜裡**<br>X</aside>",
    ],
)
def test_a_box_is_a_quotation_under_its_title(imports, box):
    made = imports.file("a.md", f"甲。\n\n{box.replace('X', PROSE)}\n\n乙。")
    assert made.texts("//blockquote//strong") == ["夜裡"]
    assert made.texts("//blockquote/p")[-1] == PROSE or made.texts("//blockquote//br")
    assert made.words == f"a甲。夜裡{PROSE}乙。"
    assert "乙" not in made.texts("//blockquote")[0]


def test_a_box_without_a_title(imports):
    made = imports.file(
        "a.md", "> [!WARNING]\n> 甲。\n\n!!! note\n    乙。\n\n:::info\n:::color1\n丙。\n:::\n:::"
    )
    assert made.words == "a警告甲。乙。丙。"


def test_links_and_pictures_by_name(imports, png):
    made = imports.folder(
        {
            "甲/a.md": "[[b]]、[[乙/b|燈]]、[[B#Lamp 油]]、[[b#^oil1]]、"
            "[[火把]]、![[b]]![[圖 1.png|300]]\n\n"
            "|物品|價格|\n|-|-|\n|[[b|提燈]]|3|\n|[[b\\|油]]|1|",
            "乙/b.md": f"---\naliases: [火把]\n---\n{PROSE}\n\n## Lamp 油\n\n{PROSE} ^oil1",
            "附件/圖 1.png": png,
        }
    )
    place = "b.html#" + made.tree.xpath("//h2/@id")[0]
    assert made.tree.xpath("//p/a/@href") == ["b.html", "b.html", place, place, "b.html", "b.html"]
    assert made.texts("//p/a")[:3] == ["b", "燈", "B > Lamp 油"]
    assert made.grid() == "物品|價格 提燈|3 油|1"
    assert len(made.book.pictures) == 1


def test_footnotes_stay_on_the_page_that_cites_them(imports):
    made = imports.file(
        "a.md", "# 划船\n\n甲[^x]。\n\n# 提燈\n\n乙^[夜裡]。\n\n[^x]: 逆流。\n\n    減半。"
    )
    assert made.words == "划船甲[1]。[1]逆流。減半。提燈乙[2]。[2]夜裡"


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        (
            "**體型**：中型\n**速度：** 6米\n它會游泳，\n也會爬。",
            ["體型：中型", "速度： 6米", "它會游泳，也會爬。"],
        ),
        ("力量 12\n敏捷 14", ["力量 12", "敏捷 14"]),
        ("體型: 中型\n生命: 18", ["體型: 中型", "生命: 18"]),
        ("它會先用舌頭\n捲住目標。", ["它會先用舌頭捲住目標。"]),
    ],
)
def test_lines_are_joined_only_inside_a_sentence(imports, typed, lines):
    tree = imports.file("a.md", typed).tree
    for element in tree.iter("br", "p", "li", "dd"):
        element.tail = "\n" + (element.tail or "")
    shown = ["".join(line.split()) for line in tree.text_content().splitlines() if line.strip()]
    assert shown == [line.replace(" ", "") for line in lines]


def test_a_notion_export_loses_its_ids(imports):
    code = "0123456789abcdef" * 2
    made = imports.folder(
        {
            f"航海 {code}.md": f"見[船員](航海%20{code}/船員%20{code}.md)。",
            f"航海 {code}/船員 {code}.md": PROSE,
            f"航海 {code}/船 {code}_all.csv": f"名稱,船員\n舢舨,甲 (x%20{code}.md)",
        }
    )
    assert code[:12] not in str(made.sources)
    assert made.tree.xpath("//a/@href") == ["chuan-yuan.html"]


def test_a_file_in_the_other_script_is_converted(imports):
    files = {
        "a.md": "掷骰检定时触发。" * 3 + "见[[b#轉彎]]。",
        "載具/b.md": "駕駛馬車。\n\n## 轉彎\n\n減速。",
    }
    made = imports.folder(files)
    assert made.book.script == "zh-hans"
    assert made.words.endswith("驾驶马车。转弯减速。")
    assert "载具" in made.sources["book.yml"]
    assert "which is not there" not in made.report
    assert "b.md: check: this file is in zh-hant" in made.report

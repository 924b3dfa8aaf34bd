"""Forms as a reader uses them, hosted and from the bundle."""

import pytest
from playwright.sync_api import expect

from rulebook.support.scripts import SCRIPTS
from rulecalc import registry
from support.forms import Form

BLAST = "zh-hant/infinite-horror/blast.html"
JUMP = "zh-hant/infinite-horror/jump.html"
SIZE = "zh-hant/infinite-horror/size.html"


def cpython(name, inputs):
    return registry.find(f"infinite-horror/{name}").run(inputs).values()


@pytest.mark.parametrize("script", SCRIPTS)
def test_blast_jump_and_size_equal_cpython(page, base, script):
    for name, inputs in {
        "blast": {"damages": "４，4、4 4+4"},
        "jump": {"kind": "running", "successes": "5", "run_up": "1"},
        "size": {"length_cm": "1201", "weapon_size": "4"},
    }.items():
        page.goto(f"{base}{script}/infinite-horror/{name}.html")
        assert Form(page, name).fill(**inputs).wait().values() == cpython(name, inputs)


def test_the_default_answer_shows_with_no_runtime(page, hosted):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(hosted + BLAST, wait_until="networkidle")
    blast = registry.find("infinite-horror/blast")
    assert Form(page, "blast").wait("idle").values() == cpython("blast", blast.starting_inputs())
    assert [url for url in requested if "/runtime/" in url or "/search/" in url] == []


def test_a_running_jump_over_four_meters(page, hosted):
    page.goto(hosted + JUMP)
    form = Form(page, "jump-odds").fill(kind="running", meters=4, strength=4, athletics=3, armor=1)
    assert (form.wait().values()["pool"], form.values()["needed"]) == (5, 4)
    assert form.shown("chance") == "7.56%"


def test_five_grenades_bundled(page, hosted):
    page.goto(hosted + BLAST)
    form = Form(page, "bundle").fill(damages="4Lx5", intelligence=4, craft=3).wait()
    shown = [form.shown(name) for name in ("damage", "chance", "accident_chance")]
    assert shown == ["7L", "0.66%", "33.29%"]
    expect(form.root.locator(".rb-rival").first).to_contain_text("6L")


def test_the_last_resolve_spent_on_healing(page, hosted):
    page.goto(hosted + "zh-hans/gothic-earth/resolve.html")
    values = Form(page, "resolve").fill(level=5, current=1, dexterity=3, spend=1)
    values = values.fill(current=3, spend=3).wait().values()
    names = ("healing", "armor_class", "armor_class_after", "after_long_rest")
    assert [values[name] for name in names] == ["3d4", 17, 13, 4]


def test_a_horror_save_under_stress(page, hosted):
    page.goto(hosted + "zh-hans/gothic-earth/special-rolls.html")
    form = Form(page, "save").fill(ability="cha", modifier=2, dc=15, stress=3, advantage=True)
    assert form.wait().shown("chance") == "43.75%"
    assert form.fill(advantage=False).wait().shown("chance") == "25%"
    assert (form.values()["next_stress"], form.shown("next_chance")) == (4, "16%")


def test_wrong_input_is_kept_and_named_and_no_answer_shows(page, hosted):
    page.goto(hosted + "zh-hans/infinite-horror/blast.html")
    form = Form(page, "blast").fill(damages="4,四").wait("error")
    expect(form.root.get_by_role("alert")).to_contain_text("请写成")
    expect(form.control("damages")).to_have_value("4,四")
    expect(form.control("damages")).to_have_attribute("aria-invalid", "true")
    assert (form.values(), form.shown("damage")) == ({}, "—")
    assert form.fill(damages="4,4").wait().values()["damage"] == 5
    expect(form.root.get_by_role("alert")).to_have_count(0)


def test_a_link_answers_with_no_click(page, base):
    page.goto(f"{base}{BLAST}?damages=4x5&calc=blast&step=multiple")
    form = Form(page, "blast").wait()
    assert form.values()["damage"] == 6
    expect(form.root.locator(".rb-headline")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("address", "name", "field"),
    [
        (f"{BLAST}?calc=blast&damages=4&step=sideways", "blast", "step"),
        (f"{SIZE}?calc=size&size=5&resized=perhaps", "size", "resized"),
        (f"{SIZE}?calc=size&size=4%0A4", "size", "size"),
        (f"{SIZE}?calc=size&size=4&size=9", "size", "size"),
        (f"{BLAST}?calc=blast&step=consume&step=multiple", "blast", "step"),
    ],
)
def test_a_link_with_a_value_that_its_control_cannot_hold_is_refused(
    page, hosted, address, name, field
):
    page.goto(hosted + address)
    expect(Form(page, name).wait("error").control(field)).to_have_attribute("aria-invalid", "true")


def test_a_link_may_repeat_an_input_that_is_a_list(page, hosted):
    page.goto(f"{hosted}{BLAST}?calc=blast&damages=4&damages=4")
    assert Form(page, "blast").wait().values()["damage"] == 5


def test_nothing_can_be_typed_before_the_script_can_answer_it(page, hosted):
    held = []
    page.route("**/assets/site*.js", lambda route: held.append(route))
    with page.expect_request("**/assets/site*.js"):
        page.goto(hosted + BLAST, wait_until="commit")
    form = Form(page, "blast")
    expect(form.control("damages")).to_be_disabled()
    expect(form.control("step")).to_be_disabled()
    held[0].continue_()
    assert form.fill(damages="9,9").wait().values()["damage"] == 10


def test_a_link_with_an_unknown_input_says_so(page, hosted):
    page.goto(f"{hosted}{BLAST}?calc=blast&damage=9")
    expect(Form(page, "blast").wait().root.locator(".rb-origin")).to_contain_text("「damage」")


def test_the_copied_link_gives_another_reader_the_same_answer(new_context, hosted):
    page = new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
    page.goto(hosted + BLAST)
    form = Form(page, "blast").fill(damages="4+4+4+4+4", step="multiple").wait()
    form.root.get_by_role("button", name="複製答案").click()
    assert "傷害 6" in page.evaluate("navigator.clipboard.readText()")
    form.root.get_by_role("button", name="複製連結").click()
    other = new_context().new_page()
    other.goto(page.evaluate("navigator.clipboard.readText()"))
    assert Form(other, "blast").wait().values() == form.values()


def test_a_preset_replaces_what_was_typed(page, hosted):
    page.goto(hosted + SIZE)
    form = Form(page, "size").fill(size=20, weapon_size=6).wait()
    form.root.get_by_role("button", name="200 公分").click()
    assert form.wait().values() == cpython("size", {"length_cm": 200})


def test_a_roll_shows_its_dice_and_fills_the_form(page, hosted):
    page.goto(hosted + "zh-hant/infinite-horror/dice-pool.html?calc=dice-pool&pool=12&dc=3")
    form = Form(page, "dice-pool").wait()
    form.root.locator("[data-roll]").click()
    dice = form.root.locator(".rb-dice li")
    expect(dice.first).to_be_visible()
    faces = [int(face) for face in dice.all_inner_texts()]
    assert len(faces) == 12 + faces.count(10)
    expect(form.control("successes")).to_have_value(str(sum(face >= 8 for face in faces)))


def test_the_keys_give_what_a_number_pad_lacks(page, hosted):
    page.goto(hosted + "zh-hant/gothic-earth/special-rolls.html")
    modifier = Form(page, "save").fill(modifier=2).control("modifier")
    expect(modifier).to_have_attribute("inputmode", "numeric")
    modifier.locator("..").get_by_label("切換正負號").tap()
    modifier.locator("..").get_by_label("減 1").tap()
    expect(modifier).to_have_value("-3")
    page.goto(hosted + BLAST)
    form = Form(page, "blast").fill(damages="4")
    form.root.get_by_label("輸入乘號").tap()
    page.keyboard.type("5")
    assert form.wait().values()["damage"] == 7


def test_the_answer_stays_in_view_above_a_keyboard(new_context, hosted):
    page = new_context(viewport={"width": 360, "height": 340}).new_page()
    page.goto(hosted + JUMP)
    form = Form(page, "jump-odds").fill(armor=1).wait()
    headline = form.root.locator(".rb-headline")
    expect(headline).to_be_in_viewport(ratio=1)
    answer, field = headline.bounding_box(), form.control("armor").bounding_box()
    assert answer["y"] + answer["height"] <= field["y"]

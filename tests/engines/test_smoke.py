"""A calculator, search and the script switch, in every engine."""

import pytest
from selenium.webdriver import Keys

BLAST = "infinite-horror/blast.html"
DAMAGES = "form[data-calculator=blast] [name=damages]"
SEARCH = "input[type=search]"
COUNT_SNAPSHOTS = """return new Promise((resolve) => {
  indexedDB.open("rulebook-runtime").onsuccess = ({ target: { result: database } }) => {
    const counting = database.transaction("snapshots").objectStore("snapshots").count();
    counting.onsuccess = () => resolve(counting.result);
    database.close();
  };
})"""


def test_a_calculator_answers_a_link_and_then_typing(reader):
    reader.open(f"zh-hant/{BLAST}?calc=blast&damages=10,10")
    reader.is_answered("blast", damage=11)
    reader.retype(DAMAGES, "6,6,6")
    reader.is_answered("blast", damage=7)


def test_a_later_visit_answers_once_a_snapshot_is_saved(hosted):
    hosted.open(f"zh-hant/{BLAST}?calc=blast&damages=10,10")
    hosted.is_answered("blast", damage=11)
    hosted.waits_for(lambda: hosted.browser.execute_script(COUNT_SNAPSHOTS), 1)
    hosted.open(f"zh-hans/{BLAST}?calc=blast&damages=6,6,6")
    hosted.is_answered("blast", damage=7)


def test_the_script_switch_keeps_the_page_and_its_inputs(reader):
    reader.open(f"zh-hant/{BLAST}")
    reader.retype(DAMAGES, "20,20")
    reader.is_answered("blast", damage=21)
    reader.find(".rb-script-switch").click()
    reader.sees("html", "lang", "zh-Hans")
    assert f"zh-hans/{BLAST}" in reader.browser.current_url
    reader.sees(DAMAGES, "value", "20,20")
    reader.is_answered("blast", damage=21)
    assert "伤害" in reader.find(".rb-working").text


@pytest.mark.parametrize("query", ["跳跃", "tiaoyue"])
def test_search_leads_to_the_rule(reader, query):
    page = "zh-hant/infinite-horror/jump.html"
    reader.open("zh-hant/guide.html")
    reader.retype(SEARCH, query)
    reader.sees("[role=option]", "href", reader.base + page)
    reader.find(SEARCH).send_keys(Keys.ENTER)
    reader.is_on(page)


def test_the_engine_keeps_its_limits_on_files(offline):
    """With these lifted, the bundle could pass here and still fail for every reader."""
    offline.open("zh-hant/guide.html")
    fetch = 'return fetch("../NOTICES.txt").then(() => "fetched", () => "refused")'
    assert offline.browser.execute_script(fetch) == "refused"

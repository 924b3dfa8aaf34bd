"""The real site and its bundle, as files."""

import gzip
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from lxml import html

from rulebook.conversion import script_counts
from rulebook.support.scripts import SCRIPTS, other_script
from rulecalc import registry

RULES = {
    "infinite-horror": "dice-pool blast improvised-weapon suffocation health darkness climb "
    "tremorsense swim jump flight size cling squeeze energy-pool energy-pool-repeat contract",
    "gothic-earth": "basics resolve armor detached stress special-rolls fanning influence aim "
    "targeted-strike healing science social",
}


@cache
def parsed(path):
    return html.fromstring(path.read_text("utf-8"))


@pytest.mark.parametrize("game", RULES)
def test_every_rule_has_its_address_its_credit_and_the_same_ids_in_both_scripts(site_folder, game):
    for page_id in RULES[game].split():
        hant, hans = (parsed(site_folder / script / game / f"{page_id}.html") for script in SCRIPTS)
        assert (hant.get("lang"), hans.get("lang")) == ("zh-Hant", "zh-Hans")
        assert hant.xpath("//@id") == hans.xpath("//@id")
        assert "非官方" in hant.find_class("rb-credit")[0].text_content()


@pytest.mark.parametrize("game", RULES)
def test_every_calculator_is_on_its_page_and_the_table_screen(site_folder, game):
    for name, calculator in registry.calculators(game).items():
        for page_id in (calculator.page, "table"):
            root = parsed(site_folder / "zh-hans" / game / f"{page_id}.html")
            (form,) = root.xpath(f"//form[@data-calculator='{name}']")
            controls = form.xpath(".//input/@name | .//select/@name")
            assert sorted(controls) == sorted(field.name for field in calculator.fields)
            assert form.xpath(".//output/@name") == list(calculator.result_type.outputs())


@pytest.mark.parametrize("folder", ["site_folder", "bundle_folder"])
def test_every_link_leads_somewhere_and_nothing_loads_from_outside(request, folder):
    for path in sorted(request.getfixturevalue(folder).rglob("*.html")):
        ids = parsed(path).xpath("//@id")
        assert len(ids) == len(set(ids)), path
        for element, _, address, _ in parsed(path).iterlinks():
            if element.tag == "object" and path.name == "404.html":
                # A host serves this page at any depth, so it looks for one file from each.
                address = address.replace("../", "")
            url = urlsplit(address)
            if url.scheme or url.netloc:
                assert element.tag == "a" or url.scheme == "data", (path, address)
                continue
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            assert target.is_file(), (path, address)
            assert not url.fragment or url.fragment in parsed(target).xpath("//@id"), address


@pytest.mark.parametrize("script", SCRIPTS)
def test_no_page_shows_the_other_script(site_folder, script):
    shown = "//text()[not(ancestor::script or ancestor::*[@hreflang])]"
    labels = "//*[not(@hreflang)]/@*[name()='aria-label' or name()='placeholder' or name()='title']"
    for path in sorted((site_folder / script).rglob("*.html")):
        characters = set("".join(parsed(path).xpath(f"{shown} | {labels}")))
        assert [one for one in characters if script_counts(one)[other_script(script)]] == [], path


def test_a_rule_page_weighs_under_200_kb_gzipped(site_folder):
    path = max(site_folder.glob("zh-hant/*/*.html"), key=lambda page: page.stat().st_size)
    names = parsed(path).xpath("//link/@href | //script/@src")
    needs = [path.parent / urlsplit(name).path for name in names]
    assert sum(len(gzip.compress(file.read_bytes())) for file in [path, *needs]) < 200_000


def test_the_bundle_is_under_8_mb_and_holds_nothing_for_a_host(site_folder, bundle_folder):
    assert (site_folder / "rulebook.zip").stat().st_size < 8_000_000
    assert not (bundle_folder / "service-worker.js").exists()
    assert "rulebook.zip" in (site_folder / "zh-hant" / "index.html").read_text("utf-8")
    assert "rulebook.zip" not in (bundle_folder / "zh-hant" / "index.html").read_text("utf-8")

"""Finds the names that a page's headings hold but do not spell out, so that text links to them."""

import re

from rulebook.importer.model import Block, Listing, Paragraph, Quote, paragraphs
from rulebook.importer.pages import Page
from rulebook.importer.structure.entries import sections
from rulebook.importer.wording import HAN, bare_title, names_in, split_english

LONGEST_DEFINITION = 120
_NAME = re.compile(f"[{HAN}]{{2,8}}")


def page_terms(page: Page) -> list[dict[str, str]]:
    """Return the subject of a title such as 新狀態：出神, and each half of 目眩，目盲."""
    terms: dict[str, dict[str, str]] = {}
    title, _ = split_english(page.title)
    parts = list(sections(page.blocks))
    own = {split_english(heading.words.text)[0] for heading, _ in parts if heading} | {title}
    for heading, body in parts:
        chinese, english = split_english(bare_title(heading.words.text) if heading else page.title)
        subject = re.sub(r"^.*[:：]|[（(].*?[)）]|(?:的|新)?(?:规则|規則)$", "", chinese)
        names = names_in(chinese)
        for name in names if len(names) > 1 else [subject] if english or not heading else []:
            if _NAME.fullmatch(name) and name not in own and (text := _definition(name, body)):
                anchor = heading.id if heading else ""
                term = {"name": name, "english": english, "anchor": anchor, "definition": text}
                terms.setdefault(name, {key: value for key, value in term.items() if value})
    return list(terms.values())


def _definition(name: str, blocks: list[Block]) -> str:
    """Return the first sentence of a line that opens with the name, or else of the first line."""
    lines = paragraphs(block for block in blocks if isinstance(block, Paragraph | Listing | Quote))
    texts = [line.text for line in lines if "。" in line.text]
    if not texts:
        return ""
    opening = next((text for text in texts if text.startswith(name)), texts[0])
    sentence = " ".join(opening.partition("。")[0].split())
    return sentence[:LONGEST_DEFINITION] + ("。" if len(sentence) <= LONGEST_DEFINITION else "…")

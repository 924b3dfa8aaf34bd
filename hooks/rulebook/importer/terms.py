"""Finds the names that a page defines besides its title, so that other pages can link to them."""

import re

from rulebook.importer.model import Block, Heading, Listing, Paragraph, Quote, paragraphs
from rulebook.importer.pages import Page
from rulebook.importer.wording import HAN, bare_title, split_english

LONGEST_DEFINITION = 120
_NAME = re.compile(f"[{HAN}]{{2,8}}")


def page_terms(page: Page) -> list[dict[str, str]]:
    """Return the subject of a title such as 新狀態：出神, and each heading with an English name.

    Translators add the English to a game's own terms, and not to headings such as 範例.
    """
    terms: dict[str, dict[str, str]] = {}

    def define(name: str, english: str, anchor: str, text: list[Block]) -> None:
        if _NAME.fullmatch(name) and name != title and (definition := _first_sentence(text)):
            term = {"name": name, "english": english, "anchor": anchor, "definition": definition}
            terms.setdefault(name, {key: value for key, value in term.items() if value})

    title, english = split_english(page.title)
    subject = re.sub(r"^.*[:：]|[（(].*?[)）]|(?:的|新)?(?:规则|規則)$", "", title)
    define(subject, english, "", page.blocks[:1])
    for index, block in enumerate(page.blocks):
        if isinstance(block, Heading):
            name, english = split_english(bare_title(block.words.text))
            if english:
                define(name, english, block.id, page.blocks[index + 1 : index + 2])
    return list(terms.values())


def _first_sentence(blocks: list[Block]) -> str:
    opening = next(
        paragraphs(b for b in blocks if isinstance(b, Paragraph | Listing | Quote)), None
    )
    if opening is None or "。" not in opening.text:
        return ""
    sentence = " ".join(opening.text.partition("。")[0].split())
    return sentence[:LONGEST_DEFINITION] + ("。" if len(sentence) <= LONGEST_DEFINITION else "…")

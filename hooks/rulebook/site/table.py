"""A game's table screen: the character, its tracker, and every calculator."""

from collections.abc import Iterable
from functools import partial

from markupsafe import Markup

from rulebook.books.catalog import catalogs
from rulebook.books.model import Book
from rulebook.site.forms import calculator_form, control
from rulebook.site.rulings import switches
from rulebook.site.templating import render
from rulecalc import core, registry
from rulecalc.core.inputs import Field
from rulecalc.table.characters import character_rules


def table_screen(book: Book) -> Markup:
    def controls(fields: Iterable[Field], id_prefix: str) -> Markup:
        return Markup().join(
            control(field, book.script, id_prefix, field.start) for field in fields
        )

    calculators = registry.calculators(book.game)
    # In the book's order, then those whose rule it lacks.
    names = dict.fromkeys([*book.calculator_pages, *calculators])
    return render(
        "table.html",
        book.script,
        game=book.game,
        rules=character_rules(book.game),
        calculators=[calculators[name] for name in names],
        pages=book.calculator_pages,
        switches=switches(book),
        controls=controls,
        form=partial(calculator_form, script=book.script),
        text=partial(core.render, catalog=catalogs()[book.script]),
    )

"""Finds the styles from which a paragraph or a run of a Word file takes its properties."""

from collections.abc import Iterator

from lxml.etree import _Element as Element

from rulebook.importer.readers.docx_xml import W, value_of

LONGEST_STYLE_CHAIN = 20


class Styles:
    def __init__(self, tree: Element) -> None:
        self._by_id = {style.get(f"{W}styleId"): style for style in tree.iter(f"{W}style")}
        self.normal = tree.findall(f"{W}style[@{W}type='paragraph'][@{W}default='1']")
        self.defaults = next(tree.iter(f"{W}rPrDefault"), tree)

    def chain(self, holder: Element, path: str) -> Iterator[Element]:
        """Yield an element's style, then the styles that it is based on."""
        name = value_of([holder], path)
        for _ in range(LONGEST_STYLE_CHAIN):
            if name is None or (style := self._by_id.get(name)) is None:
                return
            yield style
            name = value_of([style], "basedOn")

    def of_paragraph(self, paragraph: Element) -> list[Element]:
        return list(self.chain(paragraph, "pPr/pStyle")) or self.normal

    def of_run(self, run: Element) -> list[Element]:
        """Return all that may set a run's properties, the strongest first."""
        holders = [run, *self.chain(run, "rPr/rStyle")]
        if (paragraph := next(run.iterancestors(f"{W}p"), None)) is not None:
            holders += self.of_paragraph(paragraph)
        if (table := next(run.iterancestors(f"{W}tbl"), None)) is not None:
            holders += self.chain(table, "tblPr/tblStyle")
        return [*holders, self.defaults]

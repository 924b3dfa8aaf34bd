"""Writes Word's equations as plain text."""

from lxml.etree import _Element as Element

from rulebook.importer.readers.docx_xml import M, text_run


def replace_equation(equation: Element) -> None:
    if (parent := equation.getparent()) is not None:
        parent.replace(equation, text_run(_linear(equation)))


def _linear(node: Element) -> str:
    """Return an equation as one line, such as (力量+1)/2."""
    if node.tag == f"{M}t":
        return node.text or ""
    parts = [_linear(child) for child in node if not str(child.tag).endswith("Pr")]
    grouped = [part if part.isalnum() else f"({part})" for part in parts if part]
    name = str(node.tag).removeprefix(M)

    def sign(key: str, default: str) -> str:
        found = node.find(f"{M}{name}Pr/{M}{key}")
        return default if found is None else found.get(f"{M}val", "")

    if joint := {"f": "/", "sSup": "^", "sSub": "_"}.get(name):
        return joint.join(grouped)
    if name == "d":
        return sign("begChr", "(") + sign("sepChr", ",").join(parts) + sign("endChr", ")")
    if name == "rad":
        return "√".join(grouped) if len(grouped) > 1 else "√" + "".join(grouped)
    if name == "nary":
        return sign("chr", "∫") + " ".join(grouped)
    return (" " if name in ("sSubSup", "m", "mr", "eqArr") else "").join(parts)

"""Writes Word's equations as plain text: the editor's, and the older EQ fields."""

import re

from lxml.etree import _Element as Element

from rulebook.importer.readers.docx_xml import M, W, text_run
from rulebook.importer.readers.formulas import Term, finished, fraction, root, row, scripted

_EQ_FIELD = re.compile(r"\s*EQ\s(.*)", re.IGNORECASE | re.DOTALL)
# A switch with its options, and arguments that hold no other switch.
_INNERMOST = re.compile(r"\\([a-z])(?:\s?\\[a-z]{2}\s?-?\d*)*\s?\(([^()\\]*)\)", re.IGNORECASE)
# Brackets that are text wait under other names while the switches are read.
_HIDE, _SHOW = str.maketrans("()", "\ue000\ue001"), str.maketrans("\ue000\ue001", "()")


def replace_equations(tree: Element) -> None:
    for equation in list(tree.iter(f"{M}oMath")):
        if (parent := equation.getparent()) is not None:
            parent.replace(equation, text_run(finished(row(_terms(equation)))))
    for field in tree.iter(f"{W}fldSimple"):
        if found := _EQ_FIELD.match(field.get(f"{W}instr", "")):
            field[:] = [text_run(_eq_field(found[1]))]
    code = ""
    for part in list(tree.iter(f"{W}fldChar", f"{W}instrText")):
        if part.tag == f"{W}instrText":
            code += part.text or ""
            continue
        # Word draws an EQ field from its code, and stores no result.
        if part.get(f"{W}fldCharType") == "end" and (found := _EQ_FIELD.match(code)):
            part.addnext(text_run(_eq_field(found[1]))[0])
        code = code if part.get(f"{W}fldCharType") == "separate" else ""


def _terms(node: Element) -> list[Term]:
    name = str(node.tag).removeprefix(M)
    if node.tag in (f"{M}t", f"{W}t"):
        return [Term(node.text or "")]
    inner = [child for child in node if not str(child.tag).endswith("Pr")]
    terms = [_terms(child) for child in inner]
    parts = list(map(row, terms))
    part = {str(child.tag).removeprefix(M): text for child, text in zip(inner, parts, strict=True)}
    base, below, above = (part.get(key, "") for key in ("e", "sub", "sup"))

    def setting(key: str, default: str) -> str:
        found = node.find(f"{M}{name}Pr/{M}{key}")
        return default if found is None else found.get(f"{M}val", "")

    match name:
        case "f" if setting("type", "") != "noBar":
            return [fraction(part.get("num", ""), part.get("den", ""))]
        case "sSup" | "sSub" | "sSubSup":
            return [scripted(base, below, above)]
        case "limLow":
            return [scripted(base, below=part.get("lim", ""))]
        case "limUpp":
            return [scripted(base, above=part.get("lim", ""))]
        case "sPre":
            return [scripted("", below, above), Term(base)]
        case "rad":
            return [root(base, part.get("deg", ""))]
        case "nary":
            return [scripted(setting("chr", "∫"), below, above), Term(f"({base})")]
        case "func":
            return [Term("\u2061".join(parts))]
        case "d":
            inside = setting("sepChr", ",").join(parts)
            return [Term(setting("begChr", "(") + inside + setting("endChr", ")"))]
        case "phant" if setting("show", "1") in ("0", "off", "false"):
            return []
        case "m" | "eqArr" | "mr" | "f":
            return [Term(("; " if name in ("m", "eqArr") else ", ").join(parts))]
    return [term for each in terms for term in each]


def _eq_field(code: str) -> str:
    r"""Read \f(1,2) as a fraction, \r as a root, and \o, which rings or annotates, as its base."""

    def drawn(switch: re.Match[str]) -> str:
        kind, arguments = switch[1].lower(), switch[2].translate(_SHOW).split(",")
        text = arguments[-1] if kind == "o" else ",".join(arguments)
        if kind == "f" and len(arguments) == 2:
            before, after = switch.string[: switch.start()][-1:], switch.string[switch.end() :][:1]
            around = [Term(before.strip("(")), fraction(*arguments), Term(after)]
            text = row(around).removeprefix(around[0].text).removesuffix(after)
        elif kind == "r":
            text = root(arguments[-1], "".join(arguments[:-1])).text
        elif kind == "s" and (shift := re.search(r"\\(up|do)", switch[0], re.IGNORECASE)):
            text = ("^" if shift[1].lower() == "up" else "_") + f"({text})"
        elif kind == "b":
            text = f"({text})"
        return text.translate(_HIDE)

    code = re.sub(r'\\\*\s*(?:"[^"]*"|\w+)', "", code)
    code = re.sub(r"(?<=[-+×*/(,])\([^()\\]*\)", lambda plain: plain[0].translate(_HIDE), code)
    while (simpler := _INNERMOST.sub(drawn, code)) != code:
        code = simpler
    return finished(code.translate(_SHOW))

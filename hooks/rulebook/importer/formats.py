"""Which files the importer reads, and how to save the others so that it can."""

from typing import Literal

Kind = Literal["text", "markdown", "html", "docx", "csv", "xlsx", "contents"]
KINDS: dict[str, Kind] = {
    **dict.fromkeys((".txt", ".text", ".wiki", ".mediawiki", ".bbcode"), "text"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".docx", ".docm"), "docx"),
    **dict.fromkeys((".csv", ".tsv"), "csv"),
    **dict.fromkeys((".xlsx", ".xlsm"), "xlsx"),
    **dict.fromkeys((".hhc", ".wcp"), "contents"),
}
FORMATS = "the importer reads .txt, .md, .html, .docx, .csv and .xlsx"
_ADVICE = {
    ".doc .rtf .wps .wpt .dot .dotx .odt .pages": "save it from Word or WPS as .docx",
    ".xls .xlsb .et .ods .numbers": "save it from Excel or WPS as .xlsx",
    ".pdf": "open it in Word or WPS and save it as .docx, or copy its text into a .txt file",
    ".epub": "unpack it as a zip and import the folder, or convert it to .docx with Calibre",
    ".mobi .azw3": "convert it to .docx with Calibre",
    ".chm": "unpack it (hh -decompile, or 7-Zip) and import the folder",
    ".zip .rar .7z .gz .tar": "unpack it and import the folder",
    ".mht .mhtml .webarchive": "save it again as HTML",
    ".ppt .pptx .dps .odp .key .one": "export it as .docx, or copy its text into a .txt file",
    ".lake .lakebook .xmind .enex .canvas": "export it from its program as Markdown",
    ".gdoc .gsheet": "it is only a shortcut, so export the document as .docx or .xlsx",
}
ADVICE = {suffix: advice for suffixes, advice in _ADVICE.items() for suffix in suffixes.split()}
OTHER_ADVICE = "if it holds rules, save or export it as one of those"

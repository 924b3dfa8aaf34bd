"""Arranges a book's pages by its CHM table of contents if it has one, and else by its folders."""

import re
from collections.abc import Iterator, Mapping
from html import unescape
from typing import NamedTuple

from rulebook.importer import limits
from rulebook.importer.links import local_paths
from rulebook.importer.pages import Group, Page, file_title
from rulebook.importer.sources import Source, path_key

_SITEMAP_TAG = re.compile(r"<(/?ul|/object|param)\b([^<>]*)>", re.IGNORECASE)
_SITEMAP_VALUE = re.compile(r'(name|value)\s*=\s*"([^"]*)"', re.IGNORECASE)
_WINCHM_LINE = re.compile(r"^TitleList\.(Title|Level|Url)\.(\d+)=(.*)$", re.MULTILINE)


class Topic(NamedTuple):
    depth: int
    title: str
    address: str


def arrange(
    entries: Mapping[Source, Page | Group], contents: Mapping[Source, str]
) -> list[Page | Group]:
    """Return the navigation. Files that no table of contents lists follow, in their folders."""
    for source, entry in entries.items():
        entry.title = entry.title or file_title(source)
    unlisted = {path_key(source.path): (source, entry) for source, entry in entries.items()}
    top = Group("", [])
    # A folder may keep several editions' contents. The fullest goes first.
    for source, text in sorted(contents.items(), key=lambda item: -len(item[1])):
        trail = [(-1, top)]
        for topic in _topics(source, text):
            keys = map(path_key, local_paths(topic.address, source.path.parent, source.path.parent))
            key = next((key for key in keys if key in unlisted), None)
            group = Group(topic.title, _as_topic(*unlisted.pop(key), topic) if key else [])
            trail = [step for step in trail if step[0] < topic.depth][: limits.FOLDER_DEPTH]
            trail[-1][1].entries.append(group)
            trail.append((topic.depth, group))
    top.entries = _pruned(top.entries)
    folders: dict[tuple[str, ...], Group] = {(): top}
    for source, entry in unlisted.values():
        for depth in range(1, len(source.parts)):
            if (folder := source.parts[:depth]) not in folders:
                folders[folder] = Group(folder[-1], [])
                folders[folder[:-1]].entries.append(folders[folder])
        folders[source.parts[:-1]].entries.append(entry)
    return top.entries


def _as_topic(source: Source, entry: Page | Group, topic: Topic) -> list[Page | Group]:
    # Help editors name files New_Item12.htm, and keep the real name in the contents.
    if entry.title == file_title(source):
        entry.title = topic.title.strip() or entry.title
    return [entry]


def _pruned(entries: list[Page | Group]) -> list[Page | Group]:
    """Drop the topics that lead to no page, and let a topic that is just its page be that page."""
    kept: list[Page | Group] = []
    for entry in entries:
        if isinstance(entry, Page):
            kept.append(entry)
            continue
        is_leaf = len(entry.entries) == 1 and isinstance(entry.entries[0], Page)
        if inner := _pruned(entry.entries):
            kept += inner if is_leaf or not entry.title.strip() else [Group(entry.title, inner)]
    return kept


def _topics(source: Source, text: str) -> Iterator[Topic]:
    return _winchm_topics(text) if source.path.suffix.lower() == ".wcp" else _sitemap_topics(text)


def _sitemap_topics(text: str) -> Iterator[Topic]:
    """Read an .hhc file, whose lists are too loosely nested for an HTML parser to agree on."""
    depth, values = 0, {}
    for tag, attributes in _SITEMAP_TAG.findall(text):
        if tag.lower() == "param":
            given = {key.lower(): value for key, value in _SITEMAP_VALUE.findall(attributes)}
            values[given.get("name", "").lower()] = unescape(given.get("value", ""))
        elif tag.lower() == "/object":
            if "name" in values:
                yield Topic(max(depth, 0), values["name"], values.get("local", ""))
            values = {}
        else:
            depth += -1 if tag.startswith("/") else 1


def _winchm_topics(text: str) -> Iterator[Topic]:
    topics: dict[str, dict[str, str]] = {}
    for key, number, value in _WINCHM_LINE.findall(text):
        topics.setdefault(number, {})[key] = value.strip()
    for topic in topics.values():
        level = topic.get("Level", "")
        depth = int(level) if re.fullmatch(r"\d{1,4}", level) else 0
        yield Topic(depth, topic.get("Title", ""), topic.get("Url", ""))

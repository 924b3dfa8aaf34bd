"""An answer made ready to show. The build and the browser both draw it from here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rulecalc.core.calculator import AnyCalculator, Rival
from rulecalc.core.parsing import as_typed, parse_all
from rulecalc.core.results import Result, Roll, Table
from rulecalc.core.text import Catalog, Message, Verbatim, render, render_html, say


@dataclass(frozen=True)
class Answer:
    values: dict[str, object]
    shown: dict[str, str]
    headline: str
    steps: list[str]
    notes: list[str]
    """Warnings, then each rival reading that changes the answer."""
    notes_html: str
    details_html: str


def answer(calculator: AnyCalculator, inputs: Mapping[str, object], catalog: Catalog) -> Answer:
    """Run a calculator. Raises FieldError."""
    result = calculator.run(inputs)
    rivals = [_compare(rival, result) for rival in calculator.rivals(inputs, result)]
    chat = (_question(calculator, inputs), result.headline, *result.warnings, *rivals)
    steps = "".join(f"<li>{render_html(step, catalog)}</li>" for step in result.steps)
    details = (
        _actions(result.rolls, "\n".join(render(line, catalog) for line in chat), catalog),
        f'<ol class="rb-steps">{steps}</ol>',
        *(figure.svg(catalog) for figure in result.figures),
        *(_table(table, catalog) for table in result.tables),
    )
    return Answer(
        values=result.values(),
        shown={name: render(text, catalog) for name, text in result.shown().items()},
        headline=render(result.headline, catalog),
        steps=[render(step, catalog) for step in result.steps],
        notes=[render(note, catalog) for note in (*result.warnings, *rivals)],
        notes_html=_paragraphs("rb-warning", result.warnings, catalog)
        + _paragraphs("rb-rival", rivals, catalog),
        details_html="".join(details),
    )


def _compare(rival: Rival, result: Result) -> Message:
    ours, theirs = result.values(), rival.result.values()
    changes = tuple(
        say(
            "{label} {other}（目前 {current}）",
            label=output.label,
            other=rival.result.shown()[name],
            current=result.shown()[name],
        )
        for name, output in result.outputs().items()
        if ours[name] != theirs[name]
    )
    return say(
        "裁定會改變答案。「{ruling}」若採「{option}」：{changes}。",
        ruling=rival.ruling.spec.label,
        option=rival.ruling.spec.options[rival.option],
        changes=changes,
    )


def _question(calculator: AnyCalculator, inputs: Mapping[str, object]) -> Message:
    """Restate the inputs that differ from their defaults, for a reader of the chat."""
    values = parse_all(calculator.fields, inputs)
    given = []
    for field in calculator.fields:
        value = values[field.name]
        if value == field.default:
            continue
        typed = as_typed(value)
        flag = {"true": "是", "false": "否"}.get(typed)
        shown = field.spec.options.get(typed) or flag or Verbatim(typed)
        given.append(say("{label} {value}", label=field.spec.label, value=shown))
    return say("【{title}】{given}", title=calculator.title, given=tuple(given))


def _paragraphs(css_class: str, messages: Iterable[Message], catalog: Catalog) -> str:
    return "".join(f'<p class="{css_class}">{render_html(m, catalog)}</p>' for m in messages)


def _actions(rolls: tuple[Roll, ...], chat: str, catalog: Catalog) -> str:
    def copy_button(text: str, label: Message) -> str:
        return (
            f'<button type="button" data-copy="{render_html(Verbatim(text))}">'
            f"{render_html(label, catalog)}</button>"
        )

    parts = []
    for index, roll in enumerate(rolls):
        label = render_html(roll.label, catalog)
        parts.append(f'<button type="button" data-roll="{index}">{label}</button>')
        for bot in roll.commands:
            caption = say("複製 {command}（{bots}）", command=bot.command, bots=bot.bots)
            parts.append(copy_button(bot.command, caption))
        parts.append(_paragraphs("rb-hint", filter(None, [roll.note]), catalog))
    parts.append(copy_button(chat, "複製答案"))
    parts.append(
        f'<button type="button" data-copy-link>{render_html("複製連結", catalog)}</button>'
    )
    return f'<div class="rb-actions rb-needs-js">{"".join(parts)}</div>'


def _table(table: Table, catalog: Catalog) -> str:
    head = "".join(f'<th scope="col">{render_html(name, catalog)}</th>' for name in table.columns)
    body = []
    for index, (heading, *cells) in enumerate(table.rows):
        current = ' aria-current="true"' if index == table.current else ""
        data = "".join(f"<td>{render_html(cell, catalog)}</td>" for cell in cells)
        body.append(f'<tr{current}><th scope="row">{render_html(heading, catalog)}</th>{data}</tr>')
    return (
        f'<table class="rb-table"><caption>{render_html(table.title, catalog)}</caption>'
        f"<thead><tr>{head}</tr></thead><tbody>{''.join(body)}</tbody></table>"
    )

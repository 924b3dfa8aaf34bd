"""Answers the table screen about the fight."""

from collections.abc import Mapping
from dataclasses import replace

from rulecalc.core.inputs import Field, FieldError, Input
from rulecalc.core.parsing import parse, parse_all
from rulecalc.core.text import Catalog, Message, Verbatim, render, say
from rulecalc.render.fight import plan_html, refused_row_html, row_html, shown_gauge
from rulecalc.table import foes
from rulecalc.table.border import FightReply, FightRequest, Row
from rulecalc.table.combat import Action, Plan
from rulecalc.table.fight import Fight
from rulecalc.table.requests import created, dice_for, opened, report_of, rules_for
from rulecalc.table.tracker import Change, followed

INITIATIVE = Field("initiative", "integer", True, None, Input("先攻", -99, 999))


def reply(request: FightRequest, catalog: Catalog) -> FightReply:
    """Wrong inputs raise FieldError. A creature that its game does not allow takes no part."""
    characters, refused = {}, {}
    for id, member in request["members"].items():
        rules = rules_for(request, member["foe"])
        try:
            characters[id] = opened(rules, member, request)
        except FieldError as error:
            refused[id] = rules.explain(error)
    names = {id: member["name"] for id, member in request["members"].items()}
    fight = Fight(characters, names, request["turns"])
    if request["action"] == "show":
        return _show(fight, refused, request, catalog)
    if request["action"] == "plan":
        return _preview(fight, request, catalog)

    more: FightReply = {}
    headline = _add(fight, request, more) if request["action"] == "add" else _do(fight, request)
    done = Change(None, headline, tuple(fight.steps), tuple(fight.warnings))
    touched = {request.get("actor"), *request.get("targets", ())}
    return more | {
        "report": report_of(done, catalog),
        "turns": fight.turns,
        "changed": {
            id: now.stored() if (now := fight.characters.get(id)) else None
            for id in {**characters, **fight.characters}
            if id in touched or fight.characters.get(id) != characters.get(id)
        },
    }


def _do(fight: Fight, request: FightRequest) -> Message:
    members, absent = request["members"], fight.turns["absent"]
    match request["action"]:
        case "act":
            return fight.apply(_plan(fight, request).carry_out(dice_for(request)))
        case "initiative":
            typed = {id: text for id, text in request["inputs"].items() if id in fight.characters}
            fields = [replace(INITIATIVE, name=id) for id in typed]
            return fight.set_initiative(parse_all(fields, typed), dice_for(request))  # type: ignore[arg-type]
        case "next":
            return fight.next_turn(dice_for(request))
        case "join":
            id = fight.creature(request["actor"]).id
            absent[:] = (other for other in absent if other != id)
            if fight.turns["round"]:
                fight.place({id: None}, dice_for(request))
            return say("{name}上場", name=fight.names[id])
        case "leave":
            headline = fight.leave(id := request["actor"])
            if members[id]["foe"]:
                del fight.characters[id]
            else:
                absent.append(id)
            return headline
    headline = fight.end()
    fight.characters = {id: it for id, it in fight.characters.items() if not members[id]["foe"]}
    return headline


def _add(fight: Fight, request: FightRequest, more: FightReply) -> Message:
    inputs = dict(request["inputs"])
    count = parse(foes.COUNT, inputs.pop(foes.COUNT.name, ""))
    name, count = foes.name_and_count(inputs.pop(foes.NAME, ""), count)  # type: ignore[arg-type]
    foe = created(rules_for(request, foe=True), request, inputs)
    names = foes.numbered(name, count, fight.names.values())
    more["names"] = {f"{request['seed']}-{n:02}": one for n, one in enumerate(names)}
    more["kept"] = {"name": name, "foe": True, "sheet": foe.stored()["sheet"], "state": {}}
    for id, one in more["names"].items():
        fight.characters[id], fight.names[id] = foe, Verbatim(one)
    if fight.turns["round"]:
        fight.place(dict.fromkeys(more["names"]), dice_for(request))
    return say("加入敵人：{names}", names=tuple(map(Verbatim, names)))


def _action(request: FightRequest) -> Action:
    combat = rules_for(request, foe=False).combat
    return {one.name: one for one in (combat.actions if combat else ())}[request["name"]]


def _plan(fight: Fight, request: FightRequest) -> Plan:
    action, ids = _action(request), request.get("targets", [])
    if action.roles - {"actor"} and not ids:
        raise FieldError("targets", "請選擇目標。")
    # What is typed beside a target is an input under the target's id.
    beside = [replace(action.each, name=id) for id in ids] if action.each else []
    inputs = {**request["inputs"], **followed(action.fields, request["rulings"])}
    values = parse_all((*action.fields, *beside), inputs)
    targets = tuple(fight.creature(id, values.pop(id, None)) for id in ids)  # type: ignore[arg-type]
    if "actor" in action.roles:
        values["actor"] = fight.creature(request["actor"])
    if "target" in action.roles:
        values["target"] = targets[0]
    if "targets" in action.roles:
        values["targets"] = targets
    return action.plan(**values)


def _preview(fight: Fight, request: FightRequest, catalog: Catalog) -> FightReply:
    action = _action(request)
    labels = action.labels(fight.creature(request["actor"]).sheet) if action.labels else {}
    shown: FightReply = {"labels": {name: _texts(it, catalog) for name, it in labels.items()}}
    try:
        plan = _plan(fight, request)
    except FieldError as error:
        problems = {wrong.name: wrong.message for wrong in error.errors}
        return shown | {"problems": _texts(problems, catalog)}
    headline = render(plan.headline, catalog)
    return shown | {"headline": headline, "plan_html": plan_html(plan, catalog)}


def _texts(messages: Mapping[str, Message], catalog: Catalog) -> dict[str, str]:
    return {key: render(message, catalog) for key, message in messages.items()}


def _show(
    fight: Fight, refused: Mapping[str, Message], request: FightRequest, catalog: Catalog
) -> FightReply:
    initiatives, combat = fight.initiatives(), rules_for(request, foe=False).combat
    rows, markup = [], []
    for id in {**initiatives, **fight.characters}:
        line = fight.line(id)
        row = Row(
            id=id,
            name=fight.names[id],
            foe=request["members"][id]["foe"],
            out=line.out,
            initiative=initiatives.get(id),
            health=shown_gauge(line.health, catalog),
            offered=fight.characters[id].offered(),
        )
        rows.append(row)
        markup.append(row_html(row, line, combat, id == fight.turns["turn"], catalog))
    markup += (refused_row_html(fight.names[id], why, catalog) for id, why in refused.items())
    return {"rows": rows, "rows_html": "".join(markup)}

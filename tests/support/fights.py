"""Holds a fight as the page does, and asks Python for each step. Creatures go by their names."""

import json
from itertools import count

from rulecalc.bridge import Bridge


class RefusedError(Exception):
    pass


class Table:
    def __init__(self, game, sheets, **rulings):
        self.game, self.rulings, self.seeds = game, rulings, count()
        self.turns = {"round": 0, "order": [], "turn": "", "acted": [], "waiting": [], "absent": []}
        self.members = {}
        for name, sheet in sheets.items():
            made = self.ask("table", "create", inputs=sheet)["character"]
            self.members[name] = {"name": name, "foe": False} | made

    def ask(self, op, action, **request):
        request |= {"op": op, "action": action, "game": self.game, "rulings": self.rulings}
        request |= {"script": "", "seed": str(next(self.seeds))}
        reply = json.loads(Bridge({"": {}})(json.dumps(request)))
        if "errors" in reply:
            raise RefusedError(reply["errors"])
        return reply

    def about(self, action, **request):
        return self.ask("fight", action, members=self.members, turns=self.turns, **request)

    def step(self, action, **request):
        reply = self.about(action, **request)
        self.turns, report = reply["turns"], reply["report"]
        self.said = "\n".join([report["headline"], *report["warnings"], *report["steps"]])
        for id, now in reply["changed"].items():
            old = self.members.get(id) or {"name": reply["names"][id], "foe": True}
            self.members[id] = now and old | now
        self.members = {id: member for id, member in self.members.items() if member}
        return self

    def id(self, name):
        return next(id for id, member in self.members.items() if member["name"] == name)

    def add(self, name, **figures):
        return self.step("add", inputs={"character-name": name, **figures})

    def begin(self, *order):
        return self.place({name: 20 - place for place, name in enumerate(order)})

    def place(self, totals):
        return self.step("initiative", inputs={self.id(name): n for name, n in totals.items()})

    def next(self, times=1):
        for _ in range(times):
            self.step("next")
        return self

    def event(self, who, event, **inputs):
        member = self.members[self.id(who)]
        request = {"character": member, "foe": member["foe"], "event": event, "inputs": inputs}
        member |= self.ask("table", "event", **request)["character"]
        return self

    def plan(self, name, actor, *targets, **inputs):
        return self.about("plan", **self._action(name, actor, targets, inputs))

    def act(self, name, actor, *targets, **inputs):
        return self.step("act", **self._action(name, actor, targets, inputs))

    def _action(self, name, actor, targets, inputs):
        ids = [self.id(target) for target in targets]
        return {"name": name, "actor": actor and self.id(actor), "targets": ids, "inputs": inputs}

    def state(self, name):
        return self.members[self.id(name)]["state"]

    def health(self):
        return {row["name"]: row["health"] for row in self.about("show")["rows"]}

    @property
    def turn(self):
        return self.turns["round"], self.members[self.turns["turn"]]["name"]

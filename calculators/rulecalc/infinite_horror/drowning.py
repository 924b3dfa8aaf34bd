"""How long a held breath lasts (溺水)."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated

from rulecalc.core import Example, Input, Message, Output, Result, Table, calculator, say
from rulecalc.infinite_horror.breath import STAGES
from rulecalc.infinite_horror.checks import odds_step, rule_steps
from rulecalc.infinite_horror.common_inputs import ROLLED, STAMINA, folded
from rulecalc.infinite_horror.rolling import check_roll
from rulecalc.infinite_horror.rules.breath import (
    CHECKS_PER_DC,
    SECONDS_PER_ROUND,
    HeldBreath,
    breath_dc,
    free_rounds,
)
from rulecalc.infinite_horror.rules.checks import stamina_check
from rulecalc.infinite_horror.rules.dice import Check
from rulecalc.infinite_horror.timeline import HOPELESS, duration, spaced

_ROUNDS = Input("閉氣到第幾輪", 0, 1500, start=35, unit="輪", hint="一輪 6 秒，10 輪是 1 分鐘。")
_AFTER_FAILING = "檢定一失敗，當輪昏迷（衝擊傷害填滿），下一輪瀕死（全轉為嚴重），再下一輪死亡。"


@dataclass(frozen=True)
class Drowning(Result):
    free_rounds: Annotated[int, Output("不用檢定的時間", unit="輪")]
    dc: Annotated[int | None, Output("這一輪的 DC")]
    chance: Annotated[Fraction, Output("這一輪之後仍清醒", style="%")]
    alive_chance: Annotated[Fraction, Output("這一輪之後仍活著", style="%")]
    round_chance: Annotated[Fraction | None, Output("單看這一輪的通過率", style="%")]
    passed: Annotated[bool | None, Output("這一輪", labels={True: "撐住了", False: "昏迷"})]


@calculator(
    page="suffocation",
    title="閉氣與溺水",
    examples=(
        Example("耐力 3，閉氣 3 分鐘", stamina=3, rounds=30),
        Example("再多撐 5 輪", stamina=3, rounds=35),
        Example("耐力 6，第 65 輪", stamina=6, rounds=65),
    ),
)
def drowning(
    stamina: Annotated[int, replace(STAMINA, minimum=0)],
    rounds: Annotated[int, _ROUNDS],
    successes: Annotated[int | None, folded(ROLLED)] = None,
) -> Drowning:
    """Return a round's DC, and the chance of being conscious after it."""
    free, dc, check = free_rounds(stamina), breath_dc(stamina, rounds), stamina_check(stamina)
    checks, hopeless = rounds - free, _checks_until_hopeless(check)
    breath = HeldBreath(check, max(checks, hopeless))
    chance = breath.conscious_after(checks)
    template = "耐力 {stamina} × 10：前 {free} 輪（{time}）不用檢定。"
    steps: list[Message] = [say(template, stamina=stamina, free=free, time=_time(free))]
    round_chance = passed = None
    if dc is None:
        headline = say("還不用檢定，可以閉氣到第 {free} 輪", free=free)
        steps.append("之後每輪擲一次耐力：DC 從 1 開始，每 4 次檢定 +1。")
    else:
        round_chance = check.chance(dc)
        headline = say("第 {n} 輪 DC {dc}，{chance:%} 仍清醒", n=rounds, dc=dc, chance=chance)
        template = "DC 從 1 開始，每 4 次檢定 +1；這是第 {checks} 次，DC {dc}。"
        steps += [
            say(template, checks=checks, dc=dc),
            say("骰池就是耐力：{pool} 顆。", pool=check.pool),
            *rule_steps(check),
            odds_step(check, dc, round_chance),
            say("從頭算起，{n} 次檢定全部通過的機率是 {chance:%}。", n=checks, chance=chance),
        ]
        if successes is not None:
            passed = successes >= dc
            template = "{n} 個成功對 DC {dc}：撐住了" if passed else "{n} 個成功對 DC {dc}：昏迷"
            headline = say(template, n=successes, dc=dc)
    return Drowning(
        free_rounds=free,
        dc=dc,
        chance=chance,
        alive_chance=breath.conscious_after(checks - (len(STAGES) - 1)),
        round_chance=round_chance,
        passed=passed,
        headline=headline,
        steps=(*steps, _AFTER_FAILING),
        tables=(_timeline(stamina, breath, hopeless, checks),),
        rolls=() if dc is None else (check_roll(check),),
    )


def _checks_until_hopeless(check: Check) -> int:
    """Find where the timeline ends. This only picks rows, so a float will do."""
    dc, conscious = 0, 1.0
    while conscious >= HOPELESS:
        dc += 1
        conscious *= float(check.chance(dc)) ** CHECKS_PER_DC
    return dc * CHECKS_PER_DC


def _timeline(stamina: int, breath: HeldBreath, last: int, current: int) -> Table:
    shown = sorted({*spaced(last), current} if 0 < current < last else spaced(last))
    rows = []
    for checks in shown:
        number = free_rounds(stamina) + checks
        chance = say("{chance:%}", chance=breath.conscious_after(checks))
        rows.append((number, _time(number), breath_dc(stamina, number) or "—", chance))
    return Table(
        "閉氣的時間表",
        ("第幾輪", "時間", "DC", "仍清醒"),
        tuple(rows),
        current=shown.index(current) if current in shown else None,
    )


def _time(rounds: int) -> Message:
    seconds = rounds * SECONDS_PER_ROUND
    return duration(seconds, "秒", "分" if seconds % 60 else "分鐘")

"""What a targeted strike does, and the save that it forces (精准打击)."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from rulecalc.core import Example, Input, Message, Output, Result, Ruling, Table, calculator, say
from rulecalc.gothic_earth import fields
from rulecalc.gothic_earth.basics import ABILITIES, proficiency_bonus
from rulecalc.gothic_earth.d20 import D20, passes
from rulecalc.gothic_earth.stress_levels import HIGHEST_STRESS, saving_throw
from rulecalc.gothic_earth.strikes import STRIKES, Strike, StrikeKind

KILL_RANGE = Ruling(
    "致死打击的 5 尺限制管什么", {"damage-only": "只管额外伤害", "both": "也管 19–20 重击"}
)
_KINDS = {kind: strike.name for kind, strike in STRIKES.items()}
_BARRED = "攻击有劣势，不能使用精准打击"


@dataclass(frozen=True)
class TargetedStrike(Result):
    dc: Annotated[int, Output("豁免 DC")]
    allowed: Annotated[bool, Output("能否使用", labels={True: "能", False: "不能"})]
    damage: Annotated[int | None, Output("调整后的伤害", unit="点")] = None
    extra_damage: Annotated[int | None, Output("额外伤害", unit="点")] = None
    critical_from: Annotated[int | None, Output("重击所需骰面")] = None
    critical_chance: Annotated[Fraction | None, Output("掷到重击的概率", style="%")] = None
    fail_chance: Annotated[Fraction | None, Output("目标豁免失败的概率", style="%")] = None
    saved: fields.TargetSaved = None


@calculator(
    page="targeted-strike",
    title="精准打击",
    examples=(
        Example("击退", level=5, modifier=3, strike="knockback", save_modifier=2),
        Example("贴身致死，有优势", level=5, modifier=3, strike="kill", advantage=True, damage=9),
        Example("远程致死，有优势", level=5, modifier=3, strike="kill", advantage=True, far=True),
    ),
)
def targeted_strike(
    level: fields.Level,
    modifier: Annotated[
        int,
        Input(
            "敏捷、智力或感知调整值",
            *fields.MODIFIERS,
            start=3,
            hint="三项任选一项。",
            sheet="strike_modifier",
        ),
    ],
    strike: Annotated[StrikeKind, Input("哪一种打击", options=_KINDS)] = "knockback",
    save_modifier: Annotated[int, Input("目标的豁免加值", *fields.MODIFIERS)] = 0,
    advantage: Annotated[bool, Input("攻击有优势")] = False,
    far: Annotated[bool, Input("目标在 5 尺以外")] = False,
    disadvantage: Annotated[bool, Input("攻击有劣势", advanced=True)] = False,
    damage: Annotated[
        int | None, Input("原本的伤害", 0, fields.MOST_POINTS, unit="点", advanced=True)
    ] = None,
    target_stress: Annotated[
        int, Input("目标的压力", 0, HIGHEST_STRESS, unit="级", advanced=True)
    ] = 0,
    save_advantage: fields.TargetAdvantage = False,
    save_disadvantage: fields.TargetDisadvantage = False,
    save_total: fields.TargetTotal = None,
    kill_range: Annotated[Literal["damage-only", "both"], KILL_RANGE] = "damage-only",
) -> TargetedStrike:
    """Return the DC that every strike shares, and the numbers of the chosen one."""
    bonus = proficiency_bonus(level)
    dc = 8 + bonus + modifier
    attack = D20(0, advantage, disadvantage)
    chosen = STRIKES[strike]
    steps: list[Message] = [
        "在攻击动作的武器攻击之前花附赠动作；武器必须熟练，攻击不能有劣势。",
        *attack.explanations(),
        say(
            "DC = 8 + 熟练加值 {n} + 调整值（{modifier:+}）= {dc}。",
            n=bonus,
            modifier=modifier,
            dc=dc,
        ),
    ]
    if attack.edge == "disadvantage":
        return TargetedStrike(dc=dc, allowed=False, headline=_BARRED, steps=tuple(steps))

    steps += chosen.clauses
    summary: Message = chosen.brief
    extra = critical_from = fail_chance = saved = None
    rolls = []
    if strike == "kill":
        extra = 0 if far else bonus
        in_range = not far or kill_range == "damage-only"
        critical_from = 19 if attack.edge == "advantage" and in_range else 20
        critical = "19–20 重击" if critical_from == 19 else "只有 20 重击"
        summary = say("伤害 {extra:+}，{critical}", extra=extra, critical=critical)
        if far:
            reading = KILL_RANGE.options[kill_range]
            steps.append(say("目标在 5 尺以外；按裁定，这个限制{reading}。", reading=reading))
    if chosen.save:
        die = saving_throw(
            chosen.save, D20(save_modifier, save_advantage, save_disadvantage), target_stress
        )
        name = say("目标的{ability}豁免", ability=ABILITIES[chosen.save])
        fail_chance, saved = 1 - die.chance(dc), passes(save_total, dc)
        outcome = {None: "", True: "，豁免成功", False: "，豁免失败"}[saved]
        summary = say("{name} DC {dc}{outcome}", name=name, dc=dc, outcome=outcome)
        steps += die.steps(name, dc)
        rolls.append(die.roll(name, "save_total", dc))
    dealt = (
        None if damage is None else damage // 2 if strike == "advancing" else damage + (extra or 0)
    )
    if dealt != damage:
        steps.append(say("伤害从 {damage} 变为 {dealt}。", damage=damage, dealt=dealt))
    return TargetedStrike(
        dc=dc,
        allowed=True,
        damage=dealt,
        extra_damage=extra,
        critical_from=critical_from,
        critical_chance=attack.chance(critical_from) if critical_from else None,
        fail_chance=fail_chance,
        saved=saved,
        headline=say("{name}：{summary}", name=chosen.name, summary=summary),
        steps=tuple(steps),
        warnings=chosen.warnings,
        tables=(_overview(chosen),),
        rolls=tuple(rolls),
    )


def _overview(chosen: Strike) -> Table:
    strikes = list(STRIKES.values())
    rows = tuple(
        (strike.name, ABILITIES[strike.save] if strike.save else "无", strike.brief)
        for strike in strikes
    )
    return Table("五种精准打击", ("打击", "豁免", "效果"), rows, strikes.index(chosen))

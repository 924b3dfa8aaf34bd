"""What a targeted strike does, and the save that it forces (精准打击)."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Literal

from rulecalc.core import Example, Input, Message, Output, Result, Ruling, Table, calculator, say
from rulecalc.gothic_earth import fields
from rulecalc.gothic_earth.d20 import D20
from rulecalc.gothic_earth.fields import ABILITIES
from rulecalc.gothic_earth.rules.basics import proficiency_bonus
from rulecalc.gothic_earth.rules.d20 import passes
from rulecalc.gothic_earth.rules.stress import HIGHEST_STRESS
from rulecalc.gothic_earth.stress_levels import saving_throw
from rulecalc.gothic_earth.strikes import STRIKES, Strike, StrikeKind

KillRange = Literal["damage-only", "both"]
KILL_RANGE = Ruling(
    "致死打击的距离条件", {"damage-only": "只限制额外伤害", "both": "也限制 19–20 重击"}
)
_KINDS = {kind: strike.name for kind, strike in STRIKES.items()}
_BARRED = "攻击有劣势，不能使用精准打击"
_SAVE_HEADLINES = {
    None: "{strike}：{name} DC {dc}",
    True: "{strike}：{name}成功（DC {dc}）",
    False: "{strike}：{name}失败（DC {dc}）",
}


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
            "属性调整值",
            *fields.MODIFIERS,
            start=3,
            hint="敏捷、智力、感知任选一项。",
            sheet="strike_modifier",
        ),
    ],
    strike: Annotated[StrikeKind, Input("哪一种打击", options=_KINDS)] = "knockback",
    save_modifier: fields.TargetModifier = 0,
    advantage: Annotated[bool, Input("攻击有优势")] = False,
    far: Annotated[bool, Input("目标在 5 英尺以外")] = False,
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
    kill_range: Annotated[KillRange, KILL_RANGE] = "damage-only",
) -> TargetedStrike:
    """Return the DC that every strike shares, and the numbers of the chosen one."""
    bonus = proficiency_bonus(level)
    dc = 8 + bonus + modifier
    attack = D20(0, advantage, disadvantage)
    chosen = STRIKES[strike]
    formula = "DC = 8 + 熟练加值 {bonus} + 调整值（{modifier:+}）= {dc}。"
    steps = (
        "在攻击动作的武器攻击之前花附赠动作；武器必须熟练，攻击不能有劣势。",
        *attack.explanations(),
        say(formula, bonus=bonus, modifier=modifier, dc=dc),
    )
    if attack.edge == "disadvantage":
        return TargetedStrike(dc=dc, allowed=False, headline=_BARRED, steps=steps)

    result = TargetedStrike(
        dc=dc,
        allowed=True,
        headline=say("{name}：{brief}", name=chosen.name, brief=chosen.brief),
        steps=(*steps, *chosen.clauses),
        warnings=chosen.warnings,
        tables=(_overview(chosen),),
    )
    if chosen.save:
        die = D20(save_modifier, save_advantage, save_disadvantage)
        name = say("目标的{ability}豁免", ability=ABILITIES[chosen.save])
        save = saving_throw(chosen.save, die, target_stress)
        result = _with_save(result, chosen, name, save, save_total)
    if strike == "kill":
        result = _to_kill(result, bonus, attack, far, kill_range)
    return result if damage is None else _with_damage(result, damage, strike == "advancing")


def _with_save(
    result: TargetedStrike, strike: Strike, name: Message, die: D20, total: int | None
) -> TargetedStrike:
    dc = result.dc
    saved = passes(total, dc)
    return replace(
        result,
        fail_chance=1 - die.chance(dc),
        saved=saved,
        headline=say(_SAVE_HEADLINES[saved], strike=strike.name, name=name, dc=dc),
        steps=(*result.steps, *die.steps(name, dc)),
        rolls=(die.roll(name, "save_total", dc),),
    )


def _to_kill(
    result: TargetedStrike, bonus: int, attack: D20, far: bool, ruling: KillRange
) -> TargetedStrike:
    widened = attack.edge == "advantage" and not (far and ruling == "both")
    critical_from = 19 if widened else 20
    reading = say("目标在 5 英尺以外；按裁定，这个条件{reach}。", reach=KILL_RANGE.options[ruling])
    return replace(
        result,
        extra_damage=0 if far else bonus,
        critical_from=critical_from,
        critical_chance=attack.chance(critical_from),
        headline=say(
            "致死打击：{extra}，{critical}",
            extra="没有额外伤害" if far else say("伤害 {bonus:+}", bonus=bonus),
            critical="19–20 重击" if widened else "只有 20 重击",
        ),
        steps=(*result.steps, reading) if far else result.steps,
    )


def _with_damage(result: TargetedStrike, damage: int, halved: bool) -> TargetedStrike:
    dealt = damage // 2 if halved else damage + (result.extra_damage or 0)
    template = "伤害不变，仍是 {dealt}。" if dealt == damage else "伤害从 {damage} 变为 {dealt}。"
    step = say(template, damage=damage, dealt=dealt)
    return replace(result, damage=dealt, steps=(*result.steps, step))


def _overview(chosen: Strike) -> Table:
    strikes = list(STRIKES.values())
    rows = tuple(
        (strike.name, ABILITIES[strike.save] if strike.save else "无", strike.brief)
        for strike in strikes
    )
    return Table("五种精准打击", ("打击", "豁免", "效果"), rows, strikes.index(chosen))

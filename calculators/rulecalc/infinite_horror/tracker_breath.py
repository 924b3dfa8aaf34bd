"""Events that hold a breath, and end it."""

from dataclasses import replace
from typing import Annotated

from rulecalc.core import FieldError, Input, Message, say
from rulecalc.infinite_horror.breath import STAGES
from rulecalc.infinite_horror.common_inputs import ROLLED
from rulecalc.infinite_horror.rolling import read_dice, throw_dice
from rulecalc.infinite_horror.rules.breath import breath_dc, suffocate
from rulecalc.infinite_horror.rules.checks import stamina_check
from rulecalc.infinite_horror.sheet import Sheet
from rulecalc.infinite_horror.tracker_state import State, next_round
from rulecalc.table import Change, Dice, event

_ROUNDS = Input("再閉氣多久", 1, 1500, unit="輪", hint="一輪 6 秒，10 輪是 1 分鐘。")
_SUCCESSES = replace(ROLLED, hint="要檢定時才填，含附加成功；留白就替你擲。")
_STAGE_EFFECTS = ("衝擊傷害填滿生命值", "衝擊傷害全轉為嚴重傷害", "嚴重傷害全轉為惡性傷害")


@event("閉氣", next_round)
def hold_breath(
    sheet: Sheet,
    state: State,
    dice: Dice,
    rounds: Annotated[int, _ROUNDS] = 1,
    successes: Annotated[int | None, _SUCCESSES] = None,
) -> Change[State]:
    """Pass rounds without air. It stops at a failed check, which leaves time for a rescue."""
    if state.health(sheet).state == "dead":
        raise FieldError("rounds", "角色已經死亡。")
    last = state.breath_rounds + rounds
    numbers = range(state.breath_rounds + 1, last + 1)
    checks = [(n, dc) for n in numbers if (dc := breath_dc(sheet.stamina, n))]
    if successes is not None and (state.drowning or not checks):
        raise FieldError("successes", "這幾輪不用檢定，請把這一欄留白。")
    if successes is not None and len(checks) > 1:
        raise FieldError("successes", "這幾輪有不只一次檢定；自己擲骰的話，請一輪一輪記。")
    if state.drowning:
        return _drown(sheet, replace(state, breath_rounds=last), state.drowning + rounds)

    steps: list[Message] = []
    for number, dc in checks:
        total, step = _check(sheet, number, dc, successes, dice)
        steps.append(step)
        if total < dc:
            drowned = _drown(sheet, replace(state, breath_rounds=number), 1)
            stopped = [say("時間停在失敗的第 {n} 輪。", n=number)] if number < last else []
            return replace(drowned, steps=(*steps, *drowned.steps, *stopped))
    free = say("耐力 {stamina}，每點能閉氣 10 輪，這段時間不用檢定。", stamina=sheet.stamina)
    template = "撐住了，閉氣到第 {last} 輪" if checks else "閉氣到第 {last} 輪"
    return Change(
        replace(state, breath_rounds=last), say(template, last=last), tuple(steps) or (free,)
    )


def _check(
    sheet: Sheet, number: int, dc: int, successes: int | None, dice: Dice
) -> tuple[int, Message]:
    if successes is None:
        check = stamina_check(sheet.stamina)
        thrown = throw_dice(check, dice)
        successes, summary = read_dice(check, thrown)
        faces = tuple(die.face for die in thrown)
        roll = say("替你擲骰（{faces}），{summary}", faces=faces, summary=summary)
    else:
        roll = say("{successes} 個成功。", successes=successes)
    outcome = "通過" if successes >= dc else "失敗"
    template = "第 {number} 輪 DC {dc}，{outcome}：{roll}"
    return successes, say(template, number=number, dc=dc, outcome=outcome, roll=roll)


def _drown(sheet: Sheet, state: State, rounds: int) -> Change[State]:
    stage = min(rounds, len(STAGES))
    steps = tuple(
        say("溺水第 {n} 輪：{effect}，{name}。", n=n + 1, effect=_STAGE_EFFECTS[n], name=STAGES[n])
        for n in range(state.drowning, stage)
    )
    drowned = replace(state.with_health(suffocate(state.health(sheet), stage)), drowning=stage)
    return Change(drowned, say("溺水第 {n} 輪：{name}", n=stage, name=STAGES[stage - 1]), steps)


@event("恢復呼吸")
def breathe(sheet: Sheet, state: State) -> Change[State]:
    if not (state.breath_rounds or state.drowning):
        raise FieldError("breath_rounds", "現在沒有在閉氣。")
    unsaid = "溺水的傷害先留著：規則沒寫獲救後怎麼恢復、何時醒來，請 ST 決定。"
    return Change(
        replace(state, breath_rounds=0, drowning=0),
        "恢復呼吸",
        ("閉氣的輪數歸零。",),
        (unsaid,) if state.drowning else (),
    )

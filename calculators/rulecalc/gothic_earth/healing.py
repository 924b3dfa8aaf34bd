"""Hit dice, the healer's kit, and what a blow does at 0 hit points (治疗与伤害)."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, Self, get_args

from rulecalc.core import Die, FieldError, Message, Roll, Rolled, say
from rulecalc.gothic_earth.d20 import bot_commands, signed

HitDie = Literal["d6", "d8", "d10", "d12"]
HIT_DICE = {name: name for name in get_args(HitDie)}
KitRuling = Literal["needed", "not-needed"]
DEVASTATING_DAMAGE = 10
LEAST_INJURY_DC = 15


def long_rest_hit_dice(level: int) -> int:
    """Return what a long rest returns to a character who has spent that many."""
    return max(1, level // 2)


def hit_dice_after_long_rest(level: int, left: int) -> int:
    return min(level, left + long_rest_hit_dice(level))


def kit_needed(long_rest: bool, ruling: KitRuling = "needed") -> bool:
    """Return whether spending hit dice takes one use of a healer's kit."""
    return not long_rest or ruling == "needed"


def is_devastating(damage: int, hit_points: int) -> bool:
    """A blow must bring hit points down to 0, so it cannot find them there."""
    return damage >= DEVASTATING_DAMAGE and 0 < hit_points <= damage


def injury_dc(damage: int) -> int:
    return max(LEAST_INJURY_DC, damage // 2)


def kills_outright(damage: int, hit_points: int, max_hit_points: int) -> bool:
    return damage - hit_points >= max_hit_points


def death_warning(excess: int, max_hit_points: int | None) -> Message:
    template = "归零后还多出 {excess} 点伤害，达到生命值上限 {maximum}，角色当场死亡。"
    return say(template, excess=excess, maximum=max_hit_points)


def heal(hit_points: int, healed: int, max_hit_points: int | None) -> int:
    total = hit_points + healed
    return total if max_hit_points is None else min(total, max_hit_points)


def check_hit_points(hit_points: int | None, max_hit_points: int | None) -> None:
    if hit_points is not None and max_hit_points is not None and hit_points > max_hit_points:
        raise FieldError("hit_points", say("不能高于生命值上限 {most}。", most=max_hit_points))


def healing_outcome(
    healed: int | None, hit_points: int | None, max_hit_points: int | None
) -> tuple[int | None, tuple[Message, ...]]:
    """Return the hit points after rolled healing, if they are known, and the working."""
    check_hit_points(hit_points, max_hit_points)
    if healed is None or hit_points is None:
        return None, ()
    after = heal(hit_points, healed, max_hit_points)
    template = "生命值 {before} + {healed} = {after}。"
    if after < hit_points + healed:
        template = "生命值 {before} + {healed} 超过上限，停在 {after}。"
    return after, (say(template, before=hit_points, healed=healed, after=after),)


@dataclass(frozen=True)
class HealingDice:
    """Dice that each add `bonus`, and never heal less than nothing."""

    count: int
    sides: int
    bonus: int = 0

    @classmethod
    def of_hit_dice(cls, count: int, hit_die: HitDie, constitution: int) -> Self:
        return cls(count, int(hit_die.removeprefix("d")), constitution)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{signed(self.count * self.bonus)}"

    def healed_by(self, face: int) -> int:
        return max(0, face + self.bonus)

    @property
    def least(self) -> int:
        return self.count * self.healed_by(1)

    @property
    def most(self) -> int:
        return self.count * self.healed_by(self.sides)

    @property
    def average(self) -> Fraction:
        return Fraction(self.count * sum(self._per_die()), self.sides)

    def chances(self) -> dict[int, Fraction]:
        """Return the chance of each total."""
        ways = Counter({0: 1})
        for _ in range(self.count):
            before, ways = ways, Counter()
            for healed in self._per_die():
                ways.update({total + healed: count for total, count in before.items()})
        return {total: Fraction(ways[total], self.sides**self.count) for total in sorted(ways)}

    def check(self, healed: int | None) -> None:
        """Refuse a rolled total that these dice cannot give."""
        if healed is None or self.least <= healed <= self.most:
            return
        template = "{dice} 只能恢复 {least} 到 {most} 点，请重掷或清空这一栏。"
        if not self.count:
            template = "现在没有治疗骰可掷，请清空这一栏。"
        raise FieldError("healed", say(template, dice=str(self), least=self.least, most=self.most))

    def roll(self) -> Roll:
        def throw(face_of: Callable[[int], int]) -> Rolled:
            faces = [face_of(self.sides) for _ in range(self.count)]
            healed = sum(map(self.healed_by, faces))
            summary = say("{dice}：恢复 {healed} 点生命值", dice=str(self), healed=healed)
            return Rolled(tuple(map(Die, faces)), summary, {"healed": healed})

        note = "骰娘不会逐颗判断：某一颗加上调整值后小于 0，要按 0 算。" if self.bonus < -1 else ""
        commands = bot_commands(str(self), str(self))
        return Roll(say("掷 {dice}", dice=str(self)), throw, commands, note)

    def _per_die(self) -> list[int]:
        return [self.healed_by(face) for face in range(1, self.sides + 1)]

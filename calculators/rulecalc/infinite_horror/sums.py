"""Shows a figure as the sum of its named parts."""

from collections.abc import Mapping

from rulecalc.core import Message, say


def sum_step(name: Message, parts: Mapping[str, int], total: int) -> Message:
    """Show the first part and each other that is not zero, and say if a limit changed their sum."""
    (first, points), *others = parts.items()
    working: Message = say("{part} {points}", part=first, points=points)
    for part, points in others:
        if points:
            template = (
                "{working} + {part} {points}" if points > 0 else "{working} − {part} {points}"
            )
            working = say(template, working=working, part=part, points=abs(points))
    exact = sum(parts.values()) == total
    template = "{name}：{working} = {total}。" if exact else "{name}：{working}，最低是 {total}。"
    return say(template, name=name, working=working, total=total)

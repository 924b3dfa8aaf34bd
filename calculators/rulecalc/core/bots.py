"""The dice bots that groups use in chat."""

from rulecalc.core.results import BotCommand


def bot_commands(dotted: str, bare: str, verb: str = "r") -> tuple[BotCommand, ...]:
    """Return one roll in the notations of the two families of dice bot."""
    return BotCommand("Dice!、SealDice、OlivaDice", f".{verb} {dotted}"), BotCommand("HKTRPG", bare)

"""A change of rules, and a catch-up, in words."""

from mazesolve.game.entries import RulesFix, TableNow
from mazesolve.game.position import Position
from mazesolve.game.rules import rules_text
from mazesolve.words import counted


def change_in_words(entry: RulesFix | TableNow) -> str:
    if isinstance(entry, RulesFix):
        return f"From now on the rules are {rules_text(entry.rules)}."
    if entry.missed == 0:
        return "The table is corrected."
    missed = "the missed turns" if entry.missed is None else counted(entry.missed, "missed turn")
    return f"The table is up to date, after {missed}."


def unknown_ban(position: Position) -> str:
    """A caution to go with any advice, if an arrow may be banned without our knowing."""
    if not position.last_slide_unknown or position.rules.allow_reverse:
        return ""
    return "The last push is not known, so check that this one does not reverse it."

"""The settings that a search may vary, and random changes to each.

A change has a `reach`, from nearly 0 for the smallest step to 1 for as far as the setting goes.
"""

from collections.abc import Callable
from random import Random

from mazesolve.game.layout import Layout
from mazesolve.game.relics import RELICS
from mazesolve.game.rules import with_setting
from mazesolve.game.tiles import (
    BOXED_TILES,
    LOOSE_TILES,
    SIDE_BY_LETTER,
    TILES,
    Mix,
)
from mazesolve_reports.studies.design import SOLITAIRE, Mode
from mazesolve_reports.studies.observations import ORDINALS
from mazesolve_reports.studies.variants import PRINTED_GAME, Variant, turned
from mazesolve_reports.tuning.goals import Wish

SMALLEST_REACH = 1 / LOOSE_TILES

# These two change no game, but only how one is scored. So they move only these measures.
_MOVED_BY = {"slide_limit": ("_success", "_score"), "bonus_under": ("_bonus",)}
_QUARTER = (0, 1, 4, 5)  # the fixed tiles at the top left, which the other three quarters repeat


def useful_settings(wish: Wish) -> list[str]:
    """Those of `wish.vary` that can move the figure of some goal."""
    return [
        setting
        for setting in wish.vary
        if any(goal.figure.endswith(_MOVED_BY.get(setting, "")) for goal in wish.goals)
    ]


def changed(wish: Wish, variant: Variant, setting: str, reach: float, random: Random) -> Variant:
    return _CHANGES[setting](wish, variant, reach, random)


def restored(wish: Wish, variant: Variant, setting: str) -> Variant:
    """`variant` with one setting as it was at the start."""
    if setting in _MOVED_BY:
        return _with_rule(variant, setting, _value_of(wish.start, setting))
    return variant._replace(**{setting: getattr(wish.start, setting)})


def size_of_change(wish: Wish, variant: Variant) -> int:
    """How far it is from the start, in tiles, cards of a hand and turns of a limit together."""
    start = wish.start
    hands = zip(_hands(wish, variant), _hands(wish, start), strict=True)
    return (
        sum(abs(own - old) for own, old in zip(variant.mix, start.mix, strict=True)) // 2
        + sum(own != old for own, old in zip(variant.layout, start.layout, strict=True))
        + max(abs(own - old) for own, old in hands)
        + sum(abs(_value_of(variant, rule) - _value_of(start, rule)) for rule in _MOVED_BY)
    )


def as_numbers(wish: Wish, variant: Variant) -> list[int]:
    """Its settings, for fitting. A fixed tile is a number for each of its sides."""
    sides = [bool(variant.layout[at] & side) for at in _QUARTER for side in SIDE_BY_LETTER.values()]
    limits = [_value_of(variant, rule) for rule in _MOVED_BY]
    return [*variant.mix, *_hands(wish, variant), *limits, *sides]


def settings_text(variant: Variant) -> str:
    """As `--variant` takes them: how it differs from the printed game, or else just its mix."""
    return ", ".join(variant.changes_from(PRINTED_GAME)) or f"mix={variant.mix}"


def _other_mix(wish: Wish, variant: Variant, reach: float, random: Random) -> Variant:
    counts, shapes = list(variant.mix), range(len(wish.start.mix.shapes))
    for _ in range(random.choice((1, 2))):
        giver = random.choice([shape for shape in shapes if counts[shape]])
        taker = random.choice([shape for shape in shapes if shape != giver])
        moved = min(counts[giver], _steps(reach, LOOSE_TILES))
        counts[giver] -= moved
        counts[taker] += moved
        reach *= random.random()
    return variant._replace(mix=Mix(*counts))


def _other_cards(wish: Wish, variant: Variant, reach: float, random: Random) -> Variant:
    hands, step = list(_hands(wish, variant)), random.choice((-1, 1))
    most = len(RELICS) // len(hands)
    if _may_be_unequal(wish) and random.random() < 0.75:
        for side in random.sample(range(len(hands)), random.randint(1, len(hands) - 1)):
            hands[side] += step * _steps(reach, most // 2)
    else:
        step *= _steps(reach, most)
        hands = [min(max(1, hand + step), max(most, hand)) for hand in hands]
    if min(hands) < 1 or sum(hands) > len(RELICS):
        return variant
    other = variant._replace(cards=hands[0] if len(set(hands)) == 1 else tuple(hands))
    modes = {contest.mode for contest in wish.contests} | {_main_mode(wish)}
    is_as_before = all(wish.hands(other, mode) == wish.hands(wish.start, mode) for mode in modes)
    return restored(wish, other, "cards") if is_as_before else other


def _may_be_unequal(wish: Wish) -> bool:
    """Unequal hands favour some place in the order, so they serve only a goal about those."""
    places = tuple(f"_wins_{nth}" for nth in ORDINALS)
    has_one_size = len({mode.sides for mode in wish.rival_modes}) == 1
    return has_one_size and any(goal.figure.endswith(places) for goal in wish.goals)


def _other_layout(wish: Wish, variant: Variant, reach: float, random: Random) -> Variant:
    """Each change is made in all four quarters, so that no corner is favoured."""
    start = wish.start
    is_boxed = not (start.mix.crossings or start.mix.dead_ends or {*start.layout} - {*BOXED_TILES})
    layout = variant.layout
    for place in random.sample(_QUARTER, _steps(reach, len(_QUARTER))):
        tile = random.choice(BOXED_TILES if is_boxed else TILES)
        for _ in range(4):
            layout = turned(Layout([*layout[:place], tile, *layout[place + 1 :]]))
    # A tile that opens only off the board would shut in a home or a relic for good.
    return variant if layout.sealed else variant._replace(layout=layout)


def _other_rule(rule: str) -> Callable[[Wish, Variant, float, Random], Variant]:
    def change(wish: Wish, variant: Variant, reach: float, random: Random) -> Variant:
        value = _value_of(variant, rule)
        value += random.choice((-1, 1)) * _steps(reach, max(value, LOOSE_TILES))
        return _with_rule(variant, rule, min(max(2, value), wish.turn_cap + 1))

    return change


def _value_of(variant: Variant, rule: str) -> int:
    rules = variant.rules
    return rules.slide_limit if rule == "slide_limit" else rules.scoring.bonus_under


def _with_rule(variant: Variant, rule: str, value: int) -> Variant:
    return variant._replace(rules=with_setting(variant.rules, rule, str(value)))


def _main_mode(wish: Wish) -> Mode:
    """The mode whose hands are varied. In the other modes they are cut to fit the deck."""
    return min(wish.rival_modes, key=lambda mode: mode.sides, default=SOLITAIRE)


def _hands(wish: Wish, variant: Variant) -> tuple[int, ...]:
    return wish.hands(variant, _main_mode(wish))


def _steps(reach: float, span: int) -> int:
    return max(1, round(reach * span))


_CHANGES = {
    "mix": _other_mix,
    "cards": _other_cards,
    "layout": _other_layout,
    **{rule: _other_rule(rule) for rule in _MOVED_BY},
}
SETTINGS = tuple(_CHANGES)

"""The settings of `stats`, and the names of what it can measure."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from mazesolve.game.rules import DEFAULT_PRESET, Rules
from mazesolve.game.tiles import STANDARD_MIX, Mix
from mazesolve.ladder import BOTS
from mazesolve.matches.games import TURN_CAP
from mazesolve_reports.runs.settings import DEFAULT_BOTS, Settings, chosen, rules_of

MEASURES = ("par", "first-relic", "structure", "bots")
STRUCTURE = ("components", "largest_region", "dead_ends", "loops")
BOUNDED = {"par": "par", "first-relic": "first_relic"}  # the searches, and their columns

_SLOW_CORNERS = 24  # from here on a par takes milliseconds


@dataclass(frozen=True, kw_only=True)
class Survey(Settings):
    mix: Mix
    measures: tuple[str, ...]

    @staticmethod
    def of(
        *,
        measures: str | Iterable[str] = "par",
        bots: str | Iterable[str] | None = None,
        deals: int = 1000,
        seed: int = 0,
        mix: str | Mix = STANDARD_MIX,
        cards: int | None = None,
        rules: str | Rules = DEFAULT_PRESET,
        nodes: int | None = None,
        bot_nodes: int | None = None,
        turn_cap: int | None = None,
    ) -> Survey:
        """Naming `bots` adds their measure."""
        asked = {*chosen(measures, (*MEASURES, "all"), "measure"), *["bots"] * (bots is not None)}
        names = tuple(name for name in MEASURES if asked & {name, "all"})
        playing = chosen(DEFAULT_BOTS if bots is None else bots, BOTS, "bot")
        return Survey(
            deals=deals,
            seed=seed,
            cards=cards,
            rules=rules_of(rules),
            bots=playing if "bots" in names else (),
            nodes=nodes,
            bot_nodes=bot_nodes,
            turn_cap=TURN_CAP if turn_cap is None else turn_cap,
            mix=Mix.parse(str(mix)),
            measures=names,
        )

    @property
    def is_compiled(self) -> bool:
        """Whether its seeded deals are measured without Python."""
        by_position = {"structure", *["first-relic"] * self.rules.free_order}
        return self.has_compiled_bots and by_position.isdisjoint(self.measures)

    @property
    def chunk_deals(self) -> int:
        """Enough that handing out a chunk costs little, and few enough that progress shows."""
        if not self.has_compiled_bots:
            return 10
        return 2500 if self.is_compiled and self.mix.corners < _SLOW_CORNERS else 100

    def deal_flags(self) -> Iterator[str]:
        if self.mix != STANDARD_MIX:
            yield f"--mix {self.mix}"
        yield from super().deal_flags()

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"mix": str(self.mix)}

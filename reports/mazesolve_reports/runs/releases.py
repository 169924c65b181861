"""Whether this release can finish a study that another began, with the same results."""

import re
from collections.abc import Iterable

from mazesolve import __version__
from mazesolve.errors import quoted
from mazesolve.words import listed

FIRST_RELEASE = "1.0.0"
# The last release in which a bot's moves, or a measure's results, changed. All others are as they
# were when first released, which the studies in tests/data/release-1.0.0 hold.
CHANGED_IN = {"best": "1.1.0"}


def obstacle(release: str, used: Iterable[str]) -> str | None:
    """Why a study of `release` that has these bots and measures cannot go on, and what to do."""
    if release == __version__:
        return None
    began = _numbers(release)
    if not _numbers(FIRST_RELEASE) <= began <= _numbers(__version__):
        cause = f"this release, {__version__}, cannot know how that one plays"
    elif changed := [name for name in used if _numbers(CHANGED_IN.get(name, "")) > began]:
        cause = listed([f"{name} changed in {CHANGED_IN[name]}" for name in changed])
    else:
        return None
    return (
        f"holds an unfinished study of release {quoted(release)}, and {cause}. "
        "Finish it with that release, or start again in another folder. "
        "Its finished parts still open in Python, with load_study or load_stats"
    )


def _numbers(release: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d{1,9}", release)[:3]))

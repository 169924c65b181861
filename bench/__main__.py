"""Run the benchmarks that are named as arguments, or else all of them."""

import sys
from importlib import import_module

TOPICS = (
    "par",
    "cpsat",
    "startup",
    "rivals",
    "bots",
    "leagues",
    "strength",
    "coach",
    "chances",
    "heatmap",
    "puzzles",
    "reading",
    "studies",
    "designing",
    "sweep",
    "page",
    "photo",
)

if __name__ == "__main__":
    for topic in sys.argv[1:] or TOPICS:
        if topic not in TOPICS:
            sys.exit(f"no benchmark {topic!r}; there are {', '.join(TOPICS)}")
        import_module(f"bench.{topic}").run()

"""A bot as a program: it ends each turn as near to its goal as it can.

mazesolve match --bots "exec:python3 examples/bots/nearest.py,level2"
"""

import json
import random
import sys


def distance(here: str, there: str) -> int:
    if there == "spare":
        return 99
    return abs(ord(here[0]) - ord(there[0])) + abs(int(here[1]) - int(there[1]))


def distance_left(move: str, message: dict) -> int:
    arrow, _tile, end = move.split("+")[0].split(":")
    return min(distance(end, goal) for goal in message["goal_after"][arrow])


random.seed(1)
for line in sys.stdin:
    message = json.loads(line)
    if "moves" in message:
        random.shuffle(message["moves"])  # a fixed order among equals can go round for ever
        print(min(message["moves"], key=lambda move: distance_left(move, message)), flush=True)

"""Statistics over many boards: what `mazesolve stats` measures, and its summary."""

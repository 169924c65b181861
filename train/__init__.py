"""Fits the evaluation by self-play. `make train` runs it."""

"""Answers for people: best moves, par, maps, tactics, reviews and puzzles."""

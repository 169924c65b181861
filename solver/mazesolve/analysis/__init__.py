"""Answers for people: best moves, par, maps, tactics and reviews."""

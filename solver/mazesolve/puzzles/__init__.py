"""Puzzles: what they ask, and making, checking and playing them."""

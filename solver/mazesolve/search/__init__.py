"""Exact search for one pawn, behind plain Python functions."""

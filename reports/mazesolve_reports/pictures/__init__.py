"""Boards, lines and heatmaps, drawn with matplotlib."""

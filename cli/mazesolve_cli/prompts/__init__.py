"""The two prompts: typing in a board, and following a game."""

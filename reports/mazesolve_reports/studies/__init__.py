"""Balance studies: the games that are played on each tile mix, and the figures they give."""

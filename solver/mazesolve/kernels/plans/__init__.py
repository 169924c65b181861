"""The exact search for one pawn: the fewest turns to meet some goals while nobody else plays."""

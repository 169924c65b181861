"""The compiled bots, and the loop that plays them against each other."""

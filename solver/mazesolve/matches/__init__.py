"""Bots, and games between them. A bot is given only what its player can see."""

"""Reading a board from a photo or a screenshot. `scanning` and `writing` need no extra."""

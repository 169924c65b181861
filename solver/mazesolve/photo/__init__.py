"""Reading a board from a photo or a screenshot. Only `scanning` loads without the extra."""

"""Play with hidden cards: a first look at every move, then playouts of the best few."""

"""Alpha-beta for games with rivals, and the odds that their slides leave a tile in reach."""

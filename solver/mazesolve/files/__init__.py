"""Position files: reading them as people type them, writing them, and saving games in them."""

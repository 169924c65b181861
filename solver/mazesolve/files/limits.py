"""The most that one position may hold. Each is far above real use; a file has no limit."""

MOST_CHARACTERS = 500_000
MOST_VALUES = 20_000  # keys, texts, lists and mappings, with every alias counted in full
MOST_NESTING = 10
MOST_ENTRIES = 10_000  # in `moves`
LONGEST_NAME = 100  # of a player or a relic
LARGEST_NUMBER = 1_000_000

"""The few numbers of the engine among rivals that training does not set, and how each was chosen.

The players' traits are in `traits`. A *card* is the unit in which moves are compared: a move that
is one card better is worth as much as holding one card fewer.
"""

# The model of a player.

# How fast a player's liking for a square falls with its distance from the goal: each further row
# or column divides it by e**(1/3) for a planner, and by the fourth power of that for a player who
# only walks near. With these, the nearest square is the usual choice, but not the only one.
DISTANCE_SCALE = 3.0
# A planner's liking for a square from which its goal is not one turn away. It is small enough to
# matter only when the planner finds no better square.
UNPLANNED = 0.02
# The temperature, in cards, at which a player who foresees chooses among its moves. At three times
# as much, such a player won 60% against three middling ones, where it wins 69% at this.
CHOICE_TEMPERATURE = 0.03
# A card is left only for a move that looks this much better. That is about the network's error, and
# a player who is told to leave a card wants a reason that shows.
CARD_IN_HAND = 0.15
# The levels that a player who reads nobody takes itself and its rivals to have.
ASSUMED_OWN_LEVEL, ASSUMED_RIVAL_LEVEL = 8, 2

# Reading the moves.

# Another's judgement is not quite our network's, so its choices are read at these temperatures.
# A searching engine's moves lie 0.16 cards behind the network's best, on average.
FORESIGHT_TEMPERATURE, READER_TEMPERATURE = 3 * CHOICE_TEMPERATURE, 5 * CHOICE_TEMPERATURE
# The share of anybody's moves that the model does not claim to explain, such as bluffs. So many of
# those, in turn, leave a card that the player sees.
SLIP = 0.03
# No move rules a card out: its odds never fall below this share of a blind guess.
LEAST_EVIDENCE = 1e-4

# The network.

# What a card is worth, as a log of the odds, when each side is one turn from winning. It was
# fitted to the results of self-play, and the network corrects it.
CARD_WORTH = 1.7
# For the inputs that describe a blocking reply: one that shuts a sure goal out is e**6 times as
# likely as one that leaves it open.
BLOCKING_SHARPNESS = 6.0

# The search.

# A way of thinking that a player uses on fewer of its turns than this is left out, to save time.
LEAST_SHARE = 0.04
# Likewise a move that a player makes with a smaller chance than this.
LEAST_CHANCE = 3e-4
# A player who foresees on more of its turns than this chooses from a shortlist, and hides its card.
MOSTLY = 0.5
# The odds that a rival puts on the thinking player's real card, against those that our reading
# would. From 3 to 6 foretell another engine's replies best.
FOUND_OUT = 3.0
# The share of the nodes that a move gets even if the game is as good as decided.
LEAST_STAKES = 0.1
# How many moves of a later turn are searched further: of the thinking player, and of any other.
OWN_BRANCHES, OTHERS_BRANCHES = 3, 10
# How many of the moves at the root are searched further. In a duel, the one that proves best is
# among the first forty 19 times in 20.
ENTRANTS = 64
# The next six were tuned in duels, by the value that a move has one real reply later, and by what
# a short search loses against a long one. Near these values, the differences are small.
# The weight of a deeper opinion against the network's own.
TRUST = 0.83
# The share of the surprise after one reply that is to be expected after another.
ALIKE = 0.35
# A move this many cards behind the best gets 1/e of its attention.
HOPE = 0.17
# The attention to a second look at a move, beside that to its first.
SECOND_LOOK = 0.35
# The same for a reply. To look at one more reply tells more than to follow one further.
DEEPER = 0.03
# The attention to a move, beside that to the same walk with the spare turned in a better way.
# A look at one tells nine tenths of what a look at the other would.
TWIN = 0.35
# A move must look this many cards better than one that has been searched, to be preferred to it.
UNTRIED = 0.15
# The factor of a move's chance for each time that its position has come before. It ends circles.
REPEATING = 0.8

"""Another game that one player cannot tell from this one."""

import random
from dataclasses import replace


def with_unseen_cards_shuffled(position, seat, seed):
    """Each card that `seat` cannot see is drawn anew, from the hands and the undealt cards."""
    view = position.seen_by(seat)
    seen = {card for hand in view.hands for card in (*hand.cards, *hand.collected)}
    deck = sorted(set(position.relics) - seen)
    random.Random(seed).shuffle(deck)
    hands = [
        replace(hand, cards=(*hand.cards, *(deck.pop() for _ in range(hand.hidden))), hidden=0)
        for hand in view.hands
    ]
    shuffled = replace(position, hands=tuple(hands))
    assert shuffled != position
    return shuffled

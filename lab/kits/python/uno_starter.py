"""An Uno strategy. Try it with:

hordehall-lab uno test Starter.py
hordehall-lab uno sim Starter.py first random best --games 10000
"""

from __future__ import annotations

import hordehall
from hordehall import Card, Color, GameState


class Strategy(hordehall.UnoStrategy):
    def play(self, hand: list[Card], up_card: Card, called_color: Color, state: GameState) -> int:
        """Returns the index of the card to play, or -1 if none can be played."""
        playable = [index for index, card in enumerate(hand) if card.can_play_on(up_card, called_color)]
        # A wild fits on anything, so keep it for when nothing else does.
        return min(playable, key=lambda index: hand[index].followed_by_call(), default=-1)

    def call_color(self, hand: list[Card]) -> Color:
        """Returns the colour to name after a wild. The hand may be empty."""
        for card in hand:
            if card.color is not Color.NONE:
                return card.color
        return Color.RED


if __name__ == "__main__":
    hordehall.run(Strategy)

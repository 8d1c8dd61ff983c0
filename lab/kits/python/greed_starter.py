"""A Greed strategy. Try it with:

hordehall-lab greed test Starter.py
hordehall-lab greed sim Starter.py bank300 points best --games 10000
"""

import hordehall
from hordehall import Turn


class Strategy(hordehall.GreedStrategy):
    def roll_again(self, turn: Turn) -> bool:
        """True rolls, and False banks."""
        return turn.dice >= 3 and turn.at_risk < 1000


if __name__ == "__main__":
    hordehall.run(Strategy)

"""Lets a Python class play Uno or Greed under `hordehall-lab`.

Subclass `UnoStrategy` or `GreedStrategy`, and end the file with `hordehall.run(YourClass)`.
Each game gets a new instance.
"""

from __future__ import annotations

import ast
import io
import os
import sys
import traceback
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from types import ModuleType


class Color(Enum):
    RED = "R"
    YELLOW = "Y"
    GREEN = "G"
    BLUE = "B"
    NONE = "N"


class Rank(Enum):
    NUMBER = ""
    SKIP = "S"
    REVERSE = "R"
    DRAW_TWO = "+2"
    WILD = "W"
    WILD_D4 = "W4"


COLORS = (Color.RED, Color.YELLOW, Color.GREEN, Color.BLUE)


@dataclass(frozen=True, repr=False)
class Card:
    """A wild has the colour NONE, and only a number card has a number other than -1."""

    color: Color
    rank: Rank
    number: int = -1

    def can_play_on(self, up_card: Card, called_color: Color) -> bool:
        if self.color in (Color.NONE, up_card.color, called_color):
            return True
        return self.rank is up_card.rank and self.number == up_card.number

    def forfeit_cost(self) -> int:
        """What the winner scores if you are left with this card."""
        return 50 if self.followed_by_call() else self.number if self.rank is Rank.NUMBER else 20

    def followed_by_call(self) -> bool:
        """Whether this is a wild, after which its player names a colour."""
        return self.color is Color.NONE

    def __repr__(self) -> str:
        """Such as R5, GS, BR, Y+2, W or W4."""
        letter = "" if self.followed_by_call() else self.color.value
        return letter + (str(self.number) if self.rank is Rank.NUMBER else self.rank.value)


@dataclass
class GameState:
    """What everyone can see. In the first three lists, index 0 plays next and the last is you."""

    cards_in_hands: list[int]
    total_scores: list[int]
    called_colors: list[Color]
    played_cards: list[Card]
    """The discards since the last reshuffle, oldest first, without the up card."""


class UnoStrategy(ABC):
    @abstractmethod
    def play(self, hand: list[Card], up_card: Card, called_color: Color, state: GameState) -> int:
        """Returns an index into `hand`, or -1 if, and only if, no card can be played.

        `called_color` is NONE unless `up_card` is a wild.
        """

    @abstractmethod
    def call_color(self, hand: list[Card]) -> Color:
        """Names a colour after a wild. `hand` is without that wild, and may be empty."""


@dataclass
class Turn:
    """A turn of Greed whose rolls have all scored so far."""

    at_risk: int
    """What banking keeps and a bust loses."""
    dice: int
    """How many the next roll would have."""
    scores: list[int]
    """Index 0 plays next, and the last is you."""
    to_come: int
    """How many players still have their turn in this round."""


class GreedStrategy(ABC):
    @abstractmethod
    def roll_again(self, turn: Turn) -> bool:
        """True rolls, and False banks."""


def run(strategy: Callable[[], UnoStrategy | GreedStrategy]) -> None:
    """Answers questions for `strategy` until there are no more."""
    prints = os.environ.get("HORDEHALL_PRINTS")
    if prints is None:
        print(f"Try it with: hordehall-lab uno test {sys.argv[0]} (or greed test)")
        return
    # The real streams are the protocol's, so a strategy's printing and reading go elsewhere.
    questions, answers = sys.stdin, sys.stdout
    sys.stdin, sys.stdout = io.StringIO(), sys.stderr
    if prints != "show":
        sys.stdout = sys.stderr = _Nowhere()
    players: dict[str, UnoStrategy | GreedStrategy] = {}
    for line in questions:
        word, table, *rest = line.split()
        if word == "hordehall":
            print("\nready" if _keeps_state() else "\nready many", file=answers, flush=True)
        elif word == "new":
            players.pop(table, None)
        elif word in ("play", "color", "turn"):
            try:
                if table not in players:
                    players[table] = strategy()
                fields = dict(field.split("=") for field in rest)
                reply = f"answer {table} {_ask(players[table], word, fields)}"
            except _ChangedHandError as cheat:
                reply = f"cheat {table} {cheat}"
            except (Exception, SystemExit) as error:
                reply = f"fault {table} {_describe(error)}"
            print(" ".join(reply.split())[:500], file=answers, flush=True)


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


class _ChangedHandError(Exception):
    pass


_CARDS = {
    repr(card): card
    for card in (
        *(Card(color, Rank.NUMBER, number) for color in COLORS for number in range(10)),
        *(Card(color, rank) for color in COLORS for rank in (Rank.SKIP, Rank.REVERSE, Rank.DRAW_TWO)),
        *(Card(Color.NONE, rank) for rank in (Rank.WILD, Rank.WILD_D4)),
    )
}
_COLORS = {color.value: color for color in Color}


def _cards(field: str) -> list[Card]:
    return [_CARDS[short] for short in field.split(",") if short]


def _numbers(field: str) -> list[int]:
    return [int(number) for number in field.split(",")]


def _ask(player: UnoStrategy | GreedStrategy, word: str, fields: dict[str, str]) -> str:
    if isinstance(player, GreedStrategy) and word == "turn":
        at_risk, dice, to_come = (int(fields[name]) for name in ("at_risk", "dice", "to_come"))
        rolls: object = player.roll_again(Turn(at_risk, dice, _numbers(fields["scores"]), to_come))
        return ("roll" if rolls else "bank") if isinstance(rolls, int) else repr(rolls)
    if not isinstance(player, UnoStrategy) or word == "turn":
        base = "GreedStrategy" if word == "turn" else "UnoStrategy"
        raise TypeError(f"to play this game, the class must be a hordehall.{base}")

    hand = _cards(fields["hand"])
    lent = hand.copy()
    answer: object
    if word == "color":
        answer = player.call_color(lent)
    else:
        colors = [_COLORS[letter] for letter in fields["colors"].split(",")]
        state = GameState(_numbers(fields["cards"]), _numbers(fields["scores"]), colors, _cards(fields["played"]))
        answer = player.play(lent, _CARDS[fields["up"]], _COLORS[fields["called"]], state)
    # Sorting the hand is fair. Anything else is not.
    if lent != hand:
        if Counter(lent) != Counter(hand):
            raise _ChangedHandError(lent)
        if isinstance(answer, int) and 0 <= answer < len(lent):
            answer = hand.index(lent[answer])
    return answer.name if isinstance(answer, Color) else str(answer)


def _describe(error: BaseException) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_own(frame.filename)]
    place = f", at line {frames[-1].lineno} of {Path(frames[-1].filename).name}" if frames else ""
    return f"{type(error).__name__}: {str(error)[:300]}{place}"


def _is_own(file: str) -> bool:
    """Whether a file is the strategy's, or a helper beside it."""
    path, folder = Path(file).resolve(), Path(sys.argv[0]).resolve().parent
    return folder in path.parents and path.name != "hordehall.py" and "site-packages" not in path.parts


def _keeps_state() -> bool:
    """Whether anything outside an instance could carry over from one game to another."""
    for module in list(sys.modules.values()):
        file = getattr(module, "__file__", None) or ""
        if file.endswith(".py") and _is_own(file):
            if any(map(_writes_outside, ast.walk(ast.parse(_source(module, file))))):
                return True
            if not all(map(_is_constant, _shared_values(module))):
                return True
    return False


def _source(module: ModuleType, file: str) -> bytes:
    # The strategy itself is run from a copy, which is sure to be in UTF-8.
    return Path(getattr(module, "_copy", file)).read_bytes()


def _writes_outside(node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
        return not (isinstance(node.value, ast.Name) and node.value.id == "self")
    # A seeded generator makes results depend on the order of games.
    return isinstance(node, (ast.Global, ast.Nonlocal)) or getattr(node, "attr", "") == "seed"


def _shared_values(owner: ModuleType | type) -> Iterator[object]:
    home = getattr(owner, "__module__", owner.__name__)
    for name, value in vars(owner).items():
        if name.startswith("__") or name in ("_abc_impl", "annotations"):
            continue
        if isinstance(value, type) and value.__module__ == home and not issubclass(value, Enum):
            yield from _shared_values(value)
        else:
            yield value


def _is_constant(value: object) -> bool:
    if isinstance(value, (tuple, frozenset)):
        return all(map(_is_constant, value))
    if callable(value):
        return all(map(_is_constant, getattr(value, "__defaults__", None) or ()))
    return value is None or isinstance(value, (int, float, str, range, Enum, Card, ModuleType, property))

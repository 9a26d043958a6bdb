"""The one showdown rule, and the one function that prices it."""

from enum import StrEnum

from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import RAISE_MULTIPLE, Rules


class Outcome(StrEnum):
    NO_QUALIFY = "no_qualify"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"
    FOLD = "fold"


def showdown(player: int, dealer: int, qualifier: int) -> Outcome:
    """What becomes of a raise, given the three strengths."""
    if dealer < qualifier:
        return Outcome.NO_QUALIFY
    if player == dealer:
        return Outcome.PUSH
    return Outcome.WIN if player > dealer else Outcome.LOSE


def winnings(rules: Rules, outcome: Outcome, category: Category, ante: Money) -> tuple[Money, Money]:
    """The player's net on the ante and on the raise."""
    match outcome:
        case Outcome.NO_QUALIFY:
            return ante, ZERO
        case Outcome.WIN:
            return ante, rules.raise_win(category, ante)
        case Outcome.PUSH:
            return ZERO, ZERO
        case Outcome.LOSE:
            return -ante, -ante * RAISE_MULTIPLE
        case Outcome.FOLD:
            return -ante, ZERO

"""What each outcome is worth at a table, as `game` pays it. Kernels only count."""

from functools import lru_cache
from typing import NamedTuple

from caribbean_stud.game.money import Amount, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.showdown import Outcome, winnings


class ByOutcome(NamedTuple):
    """A number for each `Outcome`, in the order that every array of counts uses."""

    no_qualify: int
    win: int
    push: int
    lose: int
    fold: int


def read_ante(rules: Rules, ante: Amount | None) -> Money:
    """An ante as a user gives it; the table minimum if they give none."""
    if ante is None:
        return rules.min_ante
    amount = Money.positive(ante, "the ante")
    rules.require_within_limits(amount)
    return amount


@lru_cache(maxsize=4096)
def net_cents(rules: Rules, category: Category, ante: Money) -> ByOutcome:
    """The player's net on the ante and raise together."""
    return ByOutcome(
        *(
            sum(part.cents for part in winnings(rules, Outcome(outcome), category, ante))
            for outcome in ByOutcome._fields
        )
    )

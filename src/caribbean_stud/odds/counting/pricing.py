"""The terms of a question, and what each outcome is worth on them, as `game` pays it.

`Strategy.tally(stakes)` counts a whole game. `lines(tally)` lists every way that its rounds go, exchanges included,
and `line_net(line, stakes)` prices one. A count over `total(tally)` is an exact probability.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple, Self

from caribbean_stud.game.cards import RANK_NAMES, RANKS
from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.formats.numbers import parse_number
from caribbean_stud.game.money import ZERO, Amount, Money
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import Rules, RulesSource
from caribbean_stud.game.showdown import Outcome, winnings

type RankSet = str | Iterable[str | int]

_RANK_WORDS = {
    name + ending: rank for rank, name in [*enumerate(RANK_NAMES), (0, "deuce")] for ending in ("", "s", "es")
}


class ByOutcome(NamedTuple):
    """A number for each `Outcome`, in the order that every array of counts uses."""

    no_qualify: int
    win: int
    push: int
    lose: int
    fold: int


type Tally = tuple[ByOutcome, ...]
"""Deals by the `Category` of the hand that plays. Where the player may exchange, it is an `ExchangeTally`."""

type Advantage = tuple[int, ...]
"""What raising gains over folding when it ends in no qualify, win, push and lose, in any one unit."""

type Progress = Callable[[int, int], object]
"""Told the steps done, and the steps in all."""


class Line(NamedTuple):
    """One way that the player's cards go."""

    dealt: Category
    exchanged: bool
    """If so the fee is paid, and the jackpot prize for `dealt` is given up as by a fold."""
    hand: Category
    """The one that plays."""
    deals: ByOutcome


class ExchangeTally(tuple[ByOutcome, ...]):
    """A deal here includes the card that would be drawn, so there are 42 times as many."""

    lines: tuple[Line, ...]

    @classmethod
    def of(cls, ways: Sequence[Line]) -> Self:
        by_hand = ([line.deals for line in ways if line.hand is hand] for hand in Category)
        counted = cls(ByOutcome(*map(sum, zip([0] * 5, *rows, strict=True))) for rows in by_hand)
        counted.lines = tuple(ways)
        return counted


class Stakes(NamedTuple):
    """All that the best play depends on, apart from the cards."""

    rules: Rules
    ante: Money
    meter: Money | None = None
    """None unless the round includes the jackpot bet."""

    @staticmethod
    def read(rules: RulesSource, ante: Amount | None, jackpot: bool = False, meter: Amount | None = None) -> Stakes:
        """As a user gives them. By default the ante is the table minimum, and the meter its seed.

        A compulsory jackpot bet is made whether or not it is asked for.
        """
        rules = Rules.load(rules)
        ante = read_ante(rules, ante)
        if jackpot not in (True, False):
            raise InputError(f"jackpot is True or False, not {quoted(jackpot)}")
        jackpot = jackpot or bool(rules.jackpot and rules.jackpot.compulsory)
        if meter is not None and not jackpot:
            raise InputError("the meter matters only with a jackpot bet")
        return Stakes(rules, ante, rules.require_jackpot().read_meter(meter) if jackpot else None)

    def forfeit(self, hand: Category) -> Money:
        return ZERO if self.meter is None else self.rules.require_jackpot().forfeit(hand, self.meter)

    def jackpot_net(self, hand: Category) -> int:
        """The cents that the jackpot bet nets, if the hand isn't folded."""
        if self.meter is None:
            return 0
        jackpot = self.rules.require_jackpot()
        return jackpot.prize(hand, self.meter).cents - jackpot.bet.cents


def read_ante(rules: Rules, ante: Amount | None) -> Money:
    """An ante as a user gives it; the table minimum if they give none."""
    if ante is None:
        return rules.min_ante
    amount = Money.positive(ante, "the ante")
    rules.require_within_limits(amount)
    return amount


def read_count(count: object, what: str, most: int) -> int:
    """A whole number as a user gives it: 10000, "10,000" or "1e4"."""
    with suppress(ValueError):
        text = str(count).strip()
        number = Fraction(text) if re.fullmatch(r"[\d.]{1,20}[eE]\+?\d\d?", text) else parse_number(text)
        if number.denominator == 1 and 1 <= number <= most:
            return int(number)
    raise InputError(f"{what} must be a whole number from 1 to {most:,}, not {quoted(count)}")


def read_ranks(ranks: RankSet | None, what: str = "the marked ranks") -> frozenset[int]:
    """A set of ranks as a user gives it: "A K", "ak", "aces and kings" or ["A", "K"]."""
    return frozenset(parse_ranks(ranks or (), what))


def parse_ranks(ranks: RankSet, what: str) -> tuple[int, ...]:
    """Ranks without suits, in text or one by one. A number is a rank as `Card.rank` gives it."""
    if not isinstance(ranks, Iterable):
        raise InputError(f'{what}: give text such as "A K", not {quoted(ranks)}')
    found = []
    for each in [ranks] if isinstance(ranks, str) else ranks:
        if isinstance(each, int) and each in range(13):
            found.append(each)
            continue
        for word in re.findall(r"[^\s,;/&+\-\u2010-\u2015\[\]()'\"]+", str(each) if isinstance(each, str) else "?"):
            letters = word.upper().replace("10", "T")
            if word.lower() in _RANK_WORDS:
                found.append(_RANK_WORDS[word.lower()])
            elif set(letters) <= set(RANKS):
                found.extend(map(RANKS.index, letters))
            elif letters != "AND":
                shown = word if isinstance(each, str) else each
                raise InputError(f"{what}: {quoted(shown)} is not a rank (2-9, T or 10, J, Q, K, A, with no suit)")
    return tuple(found)


@lru_cache(maxsize=4096)
def net_cents(rules: Rules, category: Category, ante: Money) -> ByOutcome:
    """The player's net on the ante and raise together."""
    return ByOutcome(
        *(
            sum(part.cents for part in winnings(rules, Outcome(outcome), category, ante))
            for outcome in ByOutcome._fields
        )
    )


def in_money(antes: Fraction, ante: Money) -> Money:
    return Money.from_cents(round(antes * ante.cents))


def completions(known_cards: int) -> int:
    """The dealer hands that fit one situation."""
    return comb(47 - known_cards, 5 - known_cards)


def total(counted: Tally) -> int:
    return sum(map(sum, counted))


def lines(counted: Tally) -> tuple[Line, ...]:
    if isinstance(counted, ExchangeTally):
        return counted.lines
    return tuple(Line(hand, False, hand, deals) for hand, deals in zip(Category, counted, strict=True))


def line_net(line: Line, stakes: Stakes) -> ByOutcome:
    """The player's net on the ante, the raise and any fee, in cents."""
    net = net_cents(stakes.rules, line.hand, stakes.ante)
    return ByOutcome(*(each - stakes.rules.fee(stakes.ante).cents for each in net)) if line.exchanged else net


def given_up(line: Line) -> int:
    """The deals in which the jackpot bet is folded or exchanged away. `Stakes.forfeit(line.dealt)` is the loss."""
    return sum(line.deals) if line.exchanged else line.deals.fold


def exchange_rate(counted: Tally) -> Fraction:
    return Fraction(sum(sum(line.deals) for line in lines(counted) if line.exchanged), total(counted))


def priced(counted: Tally, stakes: Stakes) -> Iterator[tuple[int, int]]:
    """Each count of deals, with its `line_net`."""
    for line in lines(counted):
        yield from zip(line.deals, line_net(line, stakes), strict=True)


def edge(counted: Tally, stakes: Stakes) -> Fraction:
    """The house edge on the ante, the raise and any fee, per ante."""
    won = sum(deals * net for deals, net in priced(counted, stakes))
    return Fraction(-won, total(counted) * stakes.ante.cents)


def round_edge(counted: Tally, stakes: Stakes) -> Fraction:
    """The same with any jackpot bet."""
    won = sum(
        sum(line.deals) * stakes.jackpot_net(line.dealt) - given_up(line) * stakes.forfeit(line.dealt).cents
        for line in lines(counted)
    )
    return edge(counted, stakes) - Fraction(won, total(counted) * stakes.ante.cents)

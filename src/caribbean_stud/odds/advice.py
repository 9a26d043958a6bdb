"""Raise, fold or exchange: the exact worth of one decision."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import sumprod
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from caribbean_stud.display import Result
from caribbean_stud.game.cards import CARDS, Card, Cards
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import ZERO, Amount, Money
from caribbean_stud.game.moves import Action, Exchange, Move
from caribbean_stud.game.ranking import SHAPES, strength_of
from caribbean_stud.game.rules import RulesSource
from caribbean_stud.odds.counting.decision import Counts, Marks, count_holes
from caribbean_stud.odds.counting.pricing import RankSet, Stakes, net_cents
from caribbean_stud.odds.explain import explain
from caribbean_stud.odds.question import AnySuit, Question, Situation, read_marks, read_question
lazy from caribbean_stud.display.pages import Block
lazy from caribbean_stud.odds.advice_sheets import advice_blocks

_common_ratio = lru_cache(maxsize=4096)(Fraction)  # For the few that come up again and again: each is slow to make.


@dataclass(frozen=True, slots=True)
class DealerHands:
    """How many of the dealer's possible hands end a raise in each way."""

    no_qualify: int
    win: int
    push: int
    lose: int
    total: int


class Asked(NamedTuple):
    stakes: Stakes
    question: Question
    marks: Marks | None


class _Explained(Result):
    """Most callers never read `why`, so it is put into words only when one does."""

    __slots__ = ("_asked",)
    _asked: tuple[Stakes, Question, Marks | None]

    @property
    def asked(self) -> Asked | None:
        """What the advice answers. A copy has only the answer."""
        return Asked(*self._asked) if hasattr(self, "_asked") else None

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name != "why":
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}", name=name, obj=self)
            hand, shown, *_ = self.asked.question.situations[0]
            return explain(hand, shown[0], self)


@dataclass(frozen=True, slots=True)
class Advice(_Explained):
    action: Action
    """The best play. A tie goes to standing pat, and then to raising."""
    values: frozendict[Move, Fraction]
    """What each legal move nets on average, in antes, over the ante, the raise, and any fee or jackpot bet."""
    raise_ev: Fraction
    fold_ev: Fraction
    cost: Fraction
    """What the next best play gives up, in antes."""
    no_qualify: Fraction
    win: Fraction
    push: Fraction
    lose: Fraction
    counts: DealerHands
    ante: Money
    forfeit: Money
    """The jackpot prize that a fold or an exchange would give up."""
    hand_qualifies: bool
    """Whether the hand is as good as the least that the dealer plays."""
    discard: Card | None
    """The card to give up, if the best play is an exchange."""
    exchange_ev: Fraction | None
    """Of the best exchange, at a table that has one."""
    suits_matter: bool | None
    """If suits were left out: whether some suits would change the play."""
    why: str = field(init=False)
    """The reason, in one sentence."""

    @property
    def move(self) -> Move:
        """The best play, with its card if it is an exchange."""
        return self.action if self.discard is None else Exchange(self.discard)

    def _blocks(self) -> Iterator[Block]:
        return advice_blocks(self)

    def _rows(self) -> Iterator[object]:
        best = self.values[self.move]
        for move, worth in self.values.items():
            net = worth * self.ante.cents / 100
            yield {"move": move, "ev": worth, "net": net, "cost": best - worth, "best": move == self.move}


def advise(
    hand: Hand | Cards,
    dealer: Cards | int,
    *,
    seen: Cards | int = (),
    discarded: Cards | int = (),
    marked: RankSet | None = None,
    marked_in_hole: int | None = None,
    rules: RulesSource = None,
    ante: Amount | None = None,
    jackpot: bool = False,
    meter: Amount | None = None,
) -> Advice:
    """The best play, given 1 to 5 of the dealer's cards and any others `seen` out of play.

    Ranks alone ("A-K-8-5-2" against "A") give the mean over the suits that make no flush. After an exchange, give
    the new hand and the card `discarded`; the fee is spent by then, and isn't counted. `marked_in_hole` says how many
    of the dealer's hidden cards have the `marked` ranks.
    `ante`, by default the table minimum, matters only with a cap, fractional pays or a jackpot bet.
    """
    stakes = Stakes.read(rules, ante, jackpot, meter)
    situations, hand_by_rank, by_rank, after_exchange = question = read_question(hand, dealer, seen, discarded)
    first, qualifier = situations[0], stakes.rules.qualifier
    marks = read_marks(marked, marked_in_hole, first)
    may_exchange = stakes.rules.exchange_fee is not None
    if after_exchange:
        if not may_exchange:
            raise InputError("this table has no exchange, so there is no discard")
        if jackpot:
            raise InputError("an exchange has already settled the jackpot bet: ask about the new hand without it")
        stakes, may_exchange = stakes._replace(meter=None), False  # That goes for a compulsory bet too.
    elif may_exchange and (marks or first.gone.bit_count() > 6):
        extra = "marked cards" if marks else "more cards known than the hand and the upcard"
        raise InputError(f"an exchange can't be priced with {extra}")

    counts = [count_holes(each.hand.strength, qualifier, each.shown, each.gone, marks) for each in situations]
    gains = [_exchanges(stakes, each, hand_by_rank) if may_exchange else {} for each in situations]
    if not by_rank:
        advice = _advice(stakes, first, counts[0], gains[0])
    else:
        advice = _over_suits(stakes, situations, counts, gains)
    object.__setattr__(advice, "_asked", (stakes, question, marks))
    return advice


def _over_suits(
    stakes: Stakes, situations: tuple[Situation, ...], counts: list[Counts], gains: list[dict[Card, Fraction]]
) -> Advice:
    weights = [each.weight for each in situations]
    no_qualify, win, push, lose = (sumprod(weights, column) for column in zip(*counts, strict=True))
    mean = {card: _mean(weights, [each[card] for each in gains]) for card in gains[0]}
    overall = stakes, situations[0], (int(no_qualify), int(win), int(push), int(lose)), mean
    move = _advice(*overall).move
    apart = (_advice(stakes, *each).values for each in zip(situations, counts, gains, strict=True))
    return _advice(*overall, suits_matter=any(values[move] < max(values.values()) for values in apart))


def _mean(weights: list[int], values: list[Fraction]) -> Fraction:
    return sum(map(mul, weights, values, strict=True), Fraction()) / sum(weights)


def _advice(
    stakes: Stakes, situation: Situation, counts: Counts, gains: dict[Card, Fraction], suits_matter: bool | None = None
) -> Advice:
    (rules, ante, meter), held, (no_qualify, win, push, lose) = stakes, situation.hand, counts
    total, category = no_qualify + win + push + lose, held.category
    net, forfeit = net_cents(rules, category, ante), ZERO
    raising = no_qualify * net.no_qualify + win * net.win + push * net.push + lose * net.lose
    folding = total * net.fold
    if meter is not None:
        side, forfeit = stakes.jackpot_net(category), stakes.forfeit(category)
        raising, folding = raising + total * side, folding + total * (side - forfeit.cents)

    scale = total * ante.cents
    raise_ev, fold_ev = Fraction(raising, scale), _common_ratio(folding, scale)
    values: dict[Move, Fraction] = {Action.RAISE: raise_ev, Action.FOLD: fold_ev}
    best: Move = Action.RAISE if raising >= folding else Action.FOLD
    cost, exchange_ev = Fraction(abs(raising - folding), scale), None
    if gains:
        values |= {Exchange(card): fold_ev + gain for card, gain in gains.items()}.items()
        best, next_best, *_ = sorted(values, key=values.__getitem__, reverse=True)
        cost, exchange_ev = values[best] - values[next_best], fold_ev + max(gains.values())
    return Advice(
        best.action,
        frozendict(values),
        raise_ev,
        fold_ev,
        cost,
        _common_ratio(no_qualify, total),
        Fraction(win, total),
        _common_ratio(push, total),
        Fraction(lose, total),
        DealerHands(no_qualify, win, push, lose, total),
        ante,
        forfeit,
        rules.qualifies(held),
        best.card if isinstance(best, Exchange) else None,
        exchange_ev,
        suits_matter,
    )


def _exchanges(stakes: Stakes, situation: Situation, by_rank: bool) -> dict[Card, Fraction]:
    """What giving up each card, or the better card of each rank, is worth over a fold."""
    gains: dict[Card, Fraction] = {}
    # The first of equals is played, so the order is that of the whole game's count.
    for card in sorted(situation.hand, key=lambda card: (card.rank, card.suit != situation.shown[0].suit)):
        gain, named = _gain(stakes, situation, card), AnySuit(4 * card.rank) if by_rank else card
        gains[named] = max(gain, gains.get(named, gain))
    return gains


def _gain(stakes: Stakes, situation: Situation, discard: Card) -> Fraction:
    """In antes: the mean over the draws of what the better play gains, less the fee."""
    (rules, ante, _), (held, shown, gone, _) = stakes, situation
    kept, gained, deals = [card for card in held if card != discard], 0, 0
    alike: dict[tuple[int, bool], list[Card]] = {}  # A draw's suit matters only for the two hands' flushes.
    for drawn in CARDS:
        if not gone >> drawn & 1:
            alike.setdefault((strength_of([*kept, drawn]), drawn & 3 == shown[0] & 3), []).append(drawn)
    for (strength, _), draws in alike.items():
        counts = count_holes(strength, rules.qualifier, shown, gone | 1 << draws[0])
        net = net_cents(rules, SHAPES[strength].category, ante)
        gained += len(draws) * max(0, int(sumprod(counts, net[:4])) - sum(counts) * net.fold)
        deals += len(draws) * sum(counts)
    return (Fraction(gained, deals) - rules.fee(ante).cents) / ante.cents

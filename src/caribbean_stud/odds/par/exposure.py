"""The most that the house can lose in one round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.ranking import SHAPES, WEAKEST, Category
from caribbean_stud.game.rules import Rules

_SUITS = 4
_ROYAL = Category.ROYAL_FLUSH
_SUITED = (Category.FLUSH, Category.STRAIGHT_FLUSH, _ROYAL)
_WITH_UPCARD = {
    Category.HIGH_CARD: (Category.PAIR, Category.STRAIGHT, *_SUITED),
    Category.PAIR: (Category.TWO_PAIR, Category.THREE_OF_A_KIND, Category.STRAIGHT, *_SUITED),
    Category.TWO_PAIR: (Category.FULL_HOUSE,),
    Category.THREE_OF_A_KIND: (Category.FULL_HOUSE, Category.FOUR_OF_A_KIND),
    Category.STRAIGHT: _SUITED,
    Category.FLUSH: _SUITED[1:],
    Category.FULL_HOUSE: (Category.FOUR_OF_A_KIND,),
    Category.STRAIGHT_FLUSH: _SUITED[2:],
}
"""What a sixth card can make of a hand."""


@dataclass(frozen=True)
class LargestLoss:
    """The players' net, with every stake at its limit. The jackpot's part is at the given meter, with any envy."""

    seats: int
    hands: tuple[Category, ...]
    main_game: Money
    jackpot: Money
    bonus: Money
    total: Money


class _Holding(NamedTuple):
    """What a seat wins with a hand, in cents, if no other seat takes from it."""

    hand: Category
    six: Category
    on_raise: int
    prize: int
    envy: int
    bonus: int

    @property
    def side_bets(self) -> int:
        return self.prize + self.envy + self.bonus


def largest_loss(rules: Rules, meter: Money, seats: int) -> LargestLoss:
    """A deck has four royals, and an upcard completes one at most. Seven of any other hand are taken to fit."""
    holdings = sorted(_holdings(rules, meter, seats), key=lambda held: held.on_raise + held.side_bets, reverse=True)
    cap = rules.max_round_payout.cents if rules.max_round_payout else seats * max(held.on_raise for held in holdings)
    most, worst = None, list[_Holding]()

    def fill(table: list[_Holding], choices: list[_Holding]) -> None:
        """Branch and bound: a seat that joins never adds more than it would win alone."""
        nonlocal most, worst
        raises, empty = sum(held.on_raise for held in table), seats - len(table)
        side_bets = _prizes(rules, meter, table) + sum(held.envy + held.bonus for held in table)
        if not empty and (most is None or min(raises, cap) + side_bets > most):
            most, worst = min(raises, cap) + side_bets, table
        choices = [held for held in choices if _fits(held, table)] if empty else []
        while choices:
            uncapped = raises + empty * (choices[0].on_raise + choices[0].side_bets)
            capped = cap + empty * max(held.side_bets for held in choices)
            if most is not None and side_bets + min(uncapped, capped) <= most:
                return
            fill([*table, choices[0]], choices)
            choices = choices[1:]

    fill([], holdings)
    winners = [(held.hand, rules.max_ante) for held in worst if held.on_raise]
    main_game = sum(rules.raise_wins(winners), rules.max_ante * seats)
    if len(winners) > 1 and sum(held.on_raise for held in worst) > cap:
        main_game = rules.max_ante * seats + Money.from_cents(cap + len(winners) - 1)  # Each share is rounded up.
    staked = rules.jackpot.bet * seats if rules.jackpot else ZERO
    jackpot = Money.from_cents(_prizes(rules, meter, worst) + sum(held.envy for held in worst)) - staked
    bonus = Money.from_cents(sum(held.bonus for held in worst))
    hands = tuple(sorted((held.hand for held in worst), reverse=True))
    return LargestLoss(seats, hands, main_game, jackpot, bonus, main_game + jackpot + bonus)


def _holdings(rules: Rules, meter: Money, seats: int) -> Iterator[_Holding]:
    jackpot, stake, pays = rules.jackpot, rules.bonus_limits[1], rules.bonus_pays

    def bonus(six: Category) -> int:
        return 0 if pays is None else -stake.cents if (odds := pays[six]) is None else stake.times(odds).cents

    for hand, next_up in zip(Category, [*WEAKEST[1:], len(SHAPES)], strict=True):
        on_raise = rules.raise_win(hand, rules.max_ante).cents if next_up - 1 > rules.qualifier else 0
        prize = jackpot.prize(hand, max(meter, jackpot.seed)).cents if jackpot else 0
        envy = jackpot.envy_for(hand).cents * (seats - 1) if jackpot and jackpot.pays[hand] is not None else 0
        sixes = (hand, *_WITH_UPCARD.get(hand, ()))
        plain = max((six for six in sixes if six is not _ROYAL), key=bonus, default=_ROYAL)
        for six in dict.fromkeys((plain, max(sixes, key=bonus))):
            yield _Holding(hand, six, on_raise, prize, envy, bonus(six))


def _fits(held: _Holding, table: Sequence[_Holding]) -> bool:
    royals = [other.hand for other in (*table, held) if other.six is _ROYAL]
    return len(royals) <= _SUITS and len(royals) - royals.count(_ROYAL) <= 1


def _prizes(rules: Rules, meter: Money, table: Sequence[_Holding]) -> int:
    if not (jackpot := rules.jackpot):
        return 0
    winners = [held.hand for held in table if jackpot.pays[held.hand] is not None]
    prizes = jackpot.award(winners, meter).prizes
    return sum(prizes[hand].cents for hand in winners)

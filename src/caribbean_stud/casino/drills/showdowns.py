"""Sets the rounds that a trainee dealer settles."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from caribbean_stud.casino.drills.questions import Puzzle
from caribbean_stud.casino.drills.shoe import (
    ACE_KINGS,
    NEAR_MISSES,
    PAIRS,
    ROUND_THE_CORNER,
    SMALL_PAIRS,
    WHEEL,
    Shoe,
    strengths,
)
from caribbean_stud.game.bets import Wager
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.moves import Action
from caribbean_stud.game.ranking import ACE_KING, SHAPES, Category
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules import SEATS, Rules
from caribbean_stud.game.shuffle import Deck

_BIG_HANDS = [strengths(category) for category in Category if category >= Category.THREE_OF_A_KIND]
_TWO_PAIRS = strengths(Category.TWO_PAIR)
_ANTES_IN_UNITS = (1, 2, 3, 4, 5, 7, 9, 10, 15, 20, 25)
_CAPS = [Money(step * 10**power) for power in range(9) for step in (1, 2, 3, 5)]


def _close_to(hand: Hand, reach: int) -> Sequence[int]:
    return range(max(hand.strength - reach, 0), min(hand.strength + reach + 1, len(SHAPES)))


def _close_kickers(shoe: Shoe) -> tuple[Hand, Hand]:
    dealer = shoe.hand(ACE_KINGS, ACE_KINGS, PAIRS, PAIRS, _TWO_PAIRS, strengths(Category.FLUSH))
    return shoe.hand(*(_close_to(dealer, reach) for reach in (0, 2, 3, 6, 12, 12))), dealer


def _borderline_dealer(shoe: Shoe) -> tuple[Hand, Hand]:
    dealer = shoe.hand(NEAR_MISSES, NEAR_MISSES, NEAR_MISSES, [ACE_KING], ACE_KINGS[:10], PAIRS[:20])
    return shoe.hand(ACE_KINGS, PAIRS, _TWO_PAIRS, NEAR_MISSES), dealer


def _wheel(shoe: Shoe) -> tuple[Hand, Hand]:
    low = shoe.hand([WHEEL], [WHEEL], ROUND_THE_CORNER)
    other = shoe.hand([WHEEL + 1], strengths(Category.THREE_OF_A_KIND), PAIRS)
    return (low, other) if shoe.random.random() < 0.6 else (other, low)


def _bonus_hand(shoe: Shoe) -> tuple[Hand, Hand]:
    hand = shoe.hand(*_BIG_HANDS)
    return hand, shoe.hand(NEAR_MISSES, NEAR_MISSES, PAIRS, ACE_KINGS, _close_to(hand, 200))


def _big_win(shoe: Shoe) -> tuple[Hand, Hand]:
    return shoe.hand(*_BIG_HANDS), shoe.hand(PAIRS, ACE_KINGS)


_THEMES: dict[Callable[[Shoe], tuple[Hand, Hand]], int] = {
    _close_kickers: 28,
    _borderline_dealer: 22,
    _wheel: 10,
    _bonus_hand: 22,
    _big_win: 18,
}


def one_hand(rules: Rules, random: Random) -> Puzzle:
    [theme] = random.choices(list(_THEMES), list(_THEMES.values()))
    hand, dealer = theme(Shoe(random))
    round = _play(rules, [hand], dealer, (), random)
    return _post(round, random, cap_chance=0.9 if theme is _big_win else 0.1)


def full_table(rules: Rules, random: Random) -> Puzzle:
    shoe = Shoe(random)
    dealer = shoe.hand(NEAR_MISSES) if random.random() < 0.4 else shoe.hand(ACE_KINGS, SMALL_PAIRS, PAIRS)
    # Nothing above quads: a share of the meter would depend on the table's other prizes.
    hands = [shoe.hand(_close_to(dealer, 6)), shoe.hand(*_BIG_HANDS[2:5]), shoe.hand(*_BIG_HANDS[:4], [WHEEL])]
    hands += [shoe.hand(PAIRS, _TWO_PAIRS), shoe.hand(PAIRS, ACE_KINGS), shoe.hand(), shoe.hand()]
    folded = hands[-random.randint(1, 3) :]
    random.shuffle(hands)
    folds = [seat for seat, hand in zip(SEATS, hands, strict=True) if any(hand is each for each in folded)]
    round = _without_hidden_wins(_play(rules, hands, dealer, folds, random))
    puzzle = _post(round, random, cap_chance=0.35)
    if random.random() < 0.4:
        return puzzle
    seat = random.choice([seat for seat in round.seats if seat.decision is Action.RAISE])
    ante, right, unit = seat.bet.ante, seat.bet.raise_stake, _unit(rules)
    wrong = random.choice([ante, right + ante, right + unit, right - unit])
    return replace(puzzle, wrong_raises={seat.number: wrong})


def _unit(rules: Rules) -> Money:
    """Antes go up in fives, as chips do, where the limits leave room."""
    return Money(5) if rules.min_ante <= Money(5) and rules.max_ante >= Money(25) else rules.min_ante


def _play(rules: Rules, hands: Sequence[Hand], dealer: Hand, folds: Sequence[int], random: Random) -> Round:
    def stake(choices: Sequence[int]) -> Money:
        return min(_unit(rules) * random.choice(choices), rules.max_ante)

    round = Round(rules)
    for seat, hand in enumerate(hands, 1):
        side_bets = random.random() < (0.9 if hand.category >= Category.THREE_OF_A_KIND else 0.4)
        bonus = stake(_ANTES_IN_UNITS[:5]) if side_bets and rules.bonus_pays else None
        round = round.bet(seat, stake(_ANTES_IN_UNITS), jackpot=side_bets and bool(rules.jackpot), bonus=bonus)
    round = round.deal(Deck.stacked(*hands, dealer))
    for seat in round.waiting_for:
        round = round.act(seat, Action.FOLD if seat in folds else Action.RAISE)
    for seat in round.waiting_for:
        # Players forget to declare, and now and then declare a hand that wins nothing.
        slips = {Action.DECLARE: (0.3, Action.PASS), Action.PASS: (0.15, Action.DECLARE)}
        chance, slip = slips[right := round.right_declaration(seat)]
        round = round.act(seat, slip if random.random() < chance else right)
    return round


def _without_hidden_wins(round: Round) -> Round:
    """Takes off any side bet that wins on a hand left face down: the trainee couldn't know to pay it."""
    seats, turned_up = {seat.number: seat for seat in round.seats}, round.public_view().turned_up
    for line in round.settle().lines:
        if line.wager in (Wager.JACKPOT, Wager.BONUS) and line.row and line.seat not in turned_up:
            seat = seats[line.seat]
            seats[line.seat] = replace(seat, bet=replace(seat.bet, **{line.wager.value: ZERO}))
    return replace(round, seats=tuple(seats.values()))


def _post(round: Round, random: Random, cap_chance: float) -> Puzzle:
    """Puts up a meter and perhaps a cap. Most caps bite; some are there to be seen and not applied."""
    rules, cap = round.rules, None
    meter = rules.jackpot.seed + Money(10) * random.randrange(4000) if rules.jackpot else None
    if rules.max_payout is None and random.random() < cap_chance:
        win = max(line.net for line in round.settle().lines if line.wager is Wager.RAISE)
        # No casino caps a win at less than even money.
        caps = [each for each in _CAPS if each >= max(seat.bet.raise_stake for seat in round.seats)]
        below = sum(each < win for each in caps)
        cap = random.choice(caps[max(below - 3, 0) : below + 1])
    return Puzzle(round, cap, meter)

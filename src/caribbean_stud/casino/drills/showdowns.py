"""Sets the rounds that a trainee dealer settles."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from caribbean_stud.casino.drills.questions import Puzzle
from caribbean_stud.casino.drills.shoe import (
    ACE_KINGS,
    PAIRS,
    ROUND_THE_CORNER,
    SMALL_PAIRS,
    WHEEL,
    Shoe,
    strengths,
)
from caribbean_stud.game.bets import Bet, Seat, Wager
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.moves import Action
from caribbean_stud.game.ranking import SHAPES, Category
from caribbean_stud.game.round import Round
from caribbean_stud.game.rules import SEATS, Rules
from caribbean_stud.game.rules.jackpot import Jackpot, Share
from caribbean_stud.game.shuffle import Deck

_BIG_HANDS = [strengths(category) for category in Category if category >= Category.THREE_OF_A_KIND]
_TWO_PAIRS = strengths(Category.TWO_PAIR)
_ANTES_IN_UNITS = (1, 2, 3, 4, 5, 7, 9, 10, 15, 20, 25)
_CAPS = [Money(step * 10**power) for power in range(9) for step in (1, 2, 3, 5)]


def _close_to(hand: Hand, reach: int) -> Sequence[int]:
    return range(max(hand.strength - reach, 0), min(hand.strength + reach + 1, len(SHAPES)))


def _close_kickers(shoe: Shoe) -> tuple[Hand, Hand]:
    dealer = shoe.qualifying(shoe.borderline, ACE_KINGS, PAIRS, PAIRS, _TWO_PAIRS, strengths(Category.FLUSH))
    return shoe.hand(*(_close_to(dealer, reach) for reach in (0, 2, 3, 6, 12, 12))), dealer


def _borderline_dealer(shoe: Shoe) -> tuple[Hand, Hand]:
    misses, passes = shoe.near_misses, shoe.borderline
    dealer = shoe.hand(misses, misses, misses, passes[:1], passes[:10], max(passes, PAIRS, key=min)[:20])
    return shoe.hand(passes, PAIRS, _TWO_PAIRS, misses), dealer


def _wheel(shoe: Shoe) -> tuple[Hand, Hand]:
    low = shoe.hand([WHEEL], [WHEEL], ROUND_THE_CORNER)
    other = shoe.hand([WHEEL + 1], strengths(Category.THREE_OF_A_KIND), PAIRS)
    return (low, other) if shoe.random.random() < 0.6 else (other, low)


def _bonus_hand(shoe: Shoe) -> tuple[Hand, Hand]:
    hand = shoe.hand(*_BIG_HANDS)
    return hand, shoe.hand(shoe.near_misses, shoe.near_misses, PAIRS, shoe.borderline, _close_to(hand, 200))


def _big_win(shoe: Shoe) -> tuple[Hand, Hand]:
    return shoe.hand(*_BIG_HANDS), shoe.qualifying(PAIRS, shoe.borderline)


_THEMES: dict[Callable[[Shoe], tuple[Hand, Hand]], int] = {
    _close_kickers: 28,
    _borderline_dealer: 22,
    _wheel: 10,
    _bonus_hand: 22,
    _big_win: 18,
}


def one_hand(rules: Rules, random: Random) -> Puzzle:
    [theme] = random.choices(list(_THEMES), list(_THEMES.values()))
    shoe = Shoe(random, rules.qualifier)
    hand, dealer = theme(shoe)
    round = _play(rules, [hand], dealer, (), shoe)
    return _post(round, random, cap_chance=0.9 if theme is _big_win else 0.1)


def full_table(rules: Rules, random: Random) -> Puzzle:
    shoe = Shoe(random, rules.qualifier)
    # The rarest hands are drawn first, while the deck can still make them.
    hands = [shoe.hand(*_top_prizes(rules, random)), shoe.hand(*_BIG_HANDS[:4], [WHEEL], *_BIG_HANDS[5:6])]
    misses = shoe.near_misses if random.random() < 0.4 else ()
    dealer = shoe.hand(misses) if misses else shoe.qualifying(shoe.borderline, SMALL_PAIRS, PAIRS)
    hands += [shoe.hand(_close_to(dealer, 6)), shoe.hand(PAIRS, _TWO_PAIRS), shoe.hand(PAIRS, shoe.borderline)]
    hands += [shoe.hand(), _upcard_bonus(shoe, dealer) if rules.bonus_pays else shoe.hand()]
    folded = hands[-random.randint(1, 3) :]
    random.shuffle(hands)
    folds = [seat for seat, hand in zip(SEATS, hands, strict=True) if any(hand is each for each in folded)]
    round = _play(rules, hands, dealer, folds, shoe)
    shown = tuple([seat.number for seat in round.seats if _must_be_read(round, seat)])
    puzzle = replace(_post(round, random, cap_chance=0.35), shown=shown)
    if random.random() < 0.4:
        return puzzle
    seat = random.choice([seat for seat in round.seats if seat.decision is Action.RAISE])
    ante, right, unit = seat.bet.ante, seat.bet.raise_stake, _unit(rules)
    wrong = random.choice([ante, right + ante, right + unit, right - unit])
    return replace(puzzle, wrong_raises={seat.number: wrong})


def _top_prizes(rules: Rules, random: Random) -> Sequence[Sequence[int]]:
    """A flush or better; or, half the time, a hand that brings envy."""
    envied = [strengths(hand) for hand in Category if rules.jackpot and rules.jackpot.envy_for(hand)]
    return envied if envied and random.random() < 0.5 else _BIG_HANDS[2:]


def _upcard_bonus(shoe: Shoe, dealer: Hand) -> Hand:
    """Half the time, a pair that the upcard makes three of a kind: the 5+1 pays it even if it is folded."""
    pairs = [strength for strength in PAIRS if SHAPES[strength].ranks[0] == dealer.cards[0].rank]
    return shoe.hand(pairs if shoe.random.random() < 0.5 else ())


def _must_be_read(round: Round, seat: Seat) -> bool:
    jackpot = round.rules.jackpot
    is_live = jackpot and seat.bet.jackpot and not seat.declaration and (seat.keeps_jackpot or jackpot.survives_fold)
    return bool(seat.bet.bonus or is_live) and seat.number not in round.public_view().turned_up


def _unit(rules: Rules) -> Money:
    """Antes go up in fives, as chips do, where the limits leave room."""
    return Money(5) if rules.min_ante <= Money(5) and rules.max_ante >= Money(25) else rules.min_ante


def _play(rules: Rules, hands: Sequence[Hand], dealer: Hand, folds: Sequence[int], shoe: Shoe) -> Round:
    """`hands` are those that reach the showdown: a seat that exchanges is dealt another card in place of one."""
    random, unit = shoe.random, _unit(rules)
    # A table's own cap bites only on high stakes.
    is_high = (rules.max_payout or rules.max_round_payout) and random.random() < 0.6
    scale = max(rules.max_ante.cents // unit.cents // _ANTES_IN_UNITS[-1], 1) if is_high else 1
    round = Round(rules)
    for seat, hand in enumerate(hands, 1):
        side_bets = random.random() < (0.9 if hand.category >= Category.THREE_OF_A_KIND else 0.5)
        least, most = rules.bonus_limits
        bonus = min(max(unit * random.choice(_ANTES_IN_UNITS[:5]), least), most)
        round = round.bet(
            seat,
            min(unit * (scale * random.choice(_ANTES_IN_UNITS)), rules.max_ante),
            jackpot=side_bets and bool(rules.jackpot),
            bonus=bonus if side_bets and rules.bonus_pays else None,
        )
    spares = shoe.cards(len(hands))
    chance = 0 if rules.exchange_fee is None else 0.4 if len(hands) == 1 else 0.25
    swaps = [random.random() < chance for _ in hands]
    packets = [[*hand.cards, spare] for hand, spare in zip(hands, spares, strict=True)]
    draws = [packet.pop(4 if swap else 5) for packet, swap in zip(packets, swaps, strict=True)]
    round = round.deal(Deck.stacked(*packets, dealer, draws=draws))
    for seat, spare, swap in zip(round.waiting_for, spares, swaps, strict=True):
        round = round.exchange(seat, spare) if swap else round
        round = round.act(seat, Action.FOLD if seat in folds else Action.RAISE)
    for seat in round.waiting_for:
        # Players forget to declare, and now and then declare a hand that wins nothing.
        slips = {Action.DECLARE: (0.3, Action.PASS), Action.PASS: (0.15, Action.DECLARE)}
        chance, slip = slips[right := round.right_declaration(seat)]
        round = round.act(seat, slip if random.random() < chance else right)
    return round


def _post(round: Round, random: Random, cap_chance: float) -> Puzzle:
    """Puts up a meter and perhaps a cap. Most caps bite; some are there to be seen and not applied."""
    rules, cap = round.rules, None
    meter = _meter(rules.jackpot, random) if rules.jackpot else None
    if not (rules.max_payout or rules.max_round_payout) and random.random() < cap_chance:
        win = max(line.net for line in round.settle().lines if line.wager is Wager.RAISE)
        # No casino caps a win at less than even money.
        caps = [each for each in _CAPS if each >= max(seat.bet.raise_stake for seat in round.seats)]
        below = sum(each < win for each in caps)
        cap = random.choice(caps[max(below - 3, 0) : below + 1])
    seat = random.choice(round.seats)
    slips = _refused_bets(rules, seat.bet)
    wrong_bets = {seat.number: random.choice(slips)} if slips and random.random() < 0.5 else {}
    return Puzzle(round, cap, meter, wrong_bets=wrong_bets)


def _meter(jackpot: Jackpot, random: Random) -> Money:
    """Where a prize has bounds, they should bite about as often as not."""
    shares = [prize for prize in jackpot.pays if isinstance(prize, Share) and prize.of_meter]
    turns = [bound.times(1 / share.of_meter) for share in shares for bound in (share.least, share.most) if bound]
    reach = max([Money(40_000), *((turn - jackpot.seed) * 2 for turn in turns)])
    return jackpot.seed + Money(10) * random.randrange(reach.cents // 1000)


def _refused_bets(rules: Rules, bet: Bet) -> list[Bet]:
    """Near neighbours of this bet that break a rule of the table's own."""
    slips = [replace(bet, jackpot=ZERO)] if rules.jackpot and rules.jackpot.compulsory else []
    if rules.bonus_pays and (rules.min_bonus or rules.max_bonus):
        least, most = rules.bonus_limits
        slips += [replace(bet, bonus=stake) for stake in (least - Money(1), most + _unit(rules)) if stake > ZERO]
    return slips

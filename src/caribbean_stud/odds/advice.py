"""Raise or fold: the exact worth of one decision."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from caribbean_stud.game.cards import CARDS, Card, Cards, parse_cards, require_distinct
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import ZERO, Amount, Money
from caribbean_stud.game.moves import Action, Exchange, Move
from caribbean_stud.game.rules import RulesSource
from caribbean_stud.odds.counting.decision import COUNTER, card_bits
from caribbean_stud.odds.counting.pricing import Stakes, net_cents

_common_ratio = lru_cache(maxsize=4096)(Fraction)  # For the few that come up again and again: each is slow to make.


@dataclass(frozen=True, slots=True)
class DealerHands:
    """How many of the dealer's possible hands end a raise in each way."""

    no_qualify: int
    win: int
    push: int
    lose: int
    total: int


@dataclass(frozen=True, slots=True)
class Advice:
    action: Action
    """The best play. A tie goes to standing pat, and then to raising."""
    values: frozendict[Move, Fraction]
    """What each legal move nets on average, in antes, over the ante, the raise and any jackpot bet."""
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
    """The jackpot prize that a fold would give up."""
    hand_qualifies: bool
    """Whether the hand is as good as the least that the dealer plays."""
    discard: Card | None
    """The card to give up, if the best play is an exchange."""
    exchange_ev: Fraction | None
    """Of the best exchange, at a table that has one."""


def advise(
    hand: Hand | Cards,
    dealer: Cards | int,
    *,
    seen: Cards | int = (),
    rules: RulesSource = None,
    ante: Amount | None = None,
    jackpot: bool = False,
    meter: Amount | None = None,
) -> Advice:
    """The better play, given 1 to 5 of the dealer's cards and any others `seen` out of play.

    `ante`, by default the table minimum, matters only with a cap, fractional pays or a jackpot bet.
    """
    rules, ante, _ = stakes = Stakes.read(rules, ante, jackpot, meter)
    held, shown, gone = _read_cards(hand, dealer, seen)
    no_qualify, win, push, lose = COUNTER.count(held.strength, rules.qualifier, shown, gone)
    total, category = no_qualify + win + push + lose, held.category

    net, forfeit = net_cents(rules, category, ante), ZERO
    raising = no_qualify * net.no_qualify + win * net.win + push * net.push + lose * net.lose
    folding = total * net.fold
    if jackpot:
        side, forfeit = stakes.jackpot_net(category), stakes.forfeit(category)
        raising, folding = raising + total * side, folding + total * (side - forfeit.cents)

    scale = total * ante.cents
    raise_ev, fold_ev = Fraction(raising, scale), _common_ratio(folding, scale)
    values: dict[Move, Fraction] = {Action.RAISE: raise_ev, Action.FOLD: fold_ev}
    best: Move = Action.RAISE if raising >= folding else Action.FOLD
    cost, exchange_ev = Fraction(abs(raising - folding), scale), None
    if rules.exchange_fee is not None:
        if gone.bit_count() > 6:
            raise InputError("an exchange can't be priced with more cards known than the hand and the upcard")
        exchanges = {Exchange(card): fold_ev + _gain(stakes, held, card, shown, gone) for card in held}
        values |= exchanges.items()
        best, next_best, *_ = sorted(values, key=values.__getitem__, reverse=True)
        cost, exchange_ev = values[best] - values[next_best], max(exchanges.values())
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
    )


def _gain(stakes: Stakes, held: Hand, discard: Card, shown: tuple[Card, ...], gone: int) -> Fraction:
    """What an exchange is worth over a fold, in antes: the mean over the draws of the better play, less the fee."""
    rules, ante, _ = stakes
    kept, gained, deals = [card for card in held if card != discard], 0, 0
    for drawn in CARDS:
        if not gone & (bit := card_bits((drawn,))):
            hand = Hand([*kept, drawn])
            counts = COUNTER.count(hand.strength, rules.qualifier, shown, gone | bit)
            net = net_cents(rules, hand.category, ante)
            gained += max(0, sum(count * (each - net.fold) for count, each in zip(counts, net, strict=False)))
            deals += sum(counts)
    return (Fraction(gained, deals) - rules.fee(ante).cents) / ante.cents


def _read_cards(hand: Hand | Cards, dealer: Cards | int, seen: Cards | int) -> tuple[Hand, tuple[Card, ...], int]:
    """The hand, the dealer's known cards, and every card out of play as bits."""
    whose = "the player's hand"
    try:
        held = hand if isinstance(hand, Hand) else Hand(hand)
        whose = "the dealer's cards"
        shown = _cards(dealer)
        whose = "the cards seen"
        others = _cards(seen)
    except InputError as error:
        raise InputError(f"{whose}: {error}") from None
    except TypeError:
        raise InputError(f'{whose}: give text such as "As Kd", or a list of cards') from None
    if not 1 <= len(shown) <= 5:
        raise InputError(f"the dealer's cards: expected 1 to 5, got {len(shown)}")
    cards = held.cards + shown + others
    gone = card_bits(cards)
    if gone.bit_count() != len(cards):
        require_distinct(cards)
    if len(others) > 42:
        raise InputError(f"{len(others)} cards seen leave too few for the dealer's hand: 42 is the most")
    return held, shown, gone


def _cards(cards: Cards | int) -> tuple[Card, ...]:
    if isinstance(cards, tuple) and not cards:
        return ()
    return parse_cards((cards,) if isinstance(cards, int) else cards)

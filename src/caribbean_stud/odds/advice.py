"""Raise or fold: the exact worth of one decision."""

from dataclasses import dataclass
from fractions import Fraction

from caribbean_stud.game.bets import Action
from caribbean_stud.game.cards import Card, Cards, parse_cards, require_distinct
from caribbean_stud.game.errors import InputError, quoted
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import ZERO, Amount, Money
from caribbean_stud.game.rules import Rules, RulesSource
from caribbean_stud.odds.counting.decision import COUNTER, card_bits
from caribbean_stud.odds.counting.pricing import net_cents, read_ante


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
    """The better play. A tie goes to raise."""
    raise_ev: Fraction
    """The expected net in antes, over the ante, the raise and any jackpot bet."""
    fold_ev: Fraction
    cost: Fraction
    """What the other play gives up, in antes."""
    no_qualify: Fraction
    win: Fraction
    push: Fraction
    lose: Fraction
    counts: DealerHands
    ante: Money
    forfeit: Money
    """The jackpot prize that a fold would give up."""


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
    rules = Rules.load(rules)
    ante = read_ante(rules, ante)
    held, shown, gone = _read_cards(hand, dealer, seen)
    no_qualify, win, push, lose = COUNTER.count(held.strength, shown, gone)
    total = no_qualify + win + push + lose

    net = net_cents(rules, held.category, ante)
    raising = no_qualify * net.no_qualify + win * net.win + push * net.push + lose * net.lose
    folding = total * net.fold
    forfeit = ZERO
    if jackpot not in (True, False):
        raise InputError(f"jackpot is True or False, not {quoted(jackpot)}")
    if jackpot:
        side = rules.require_jackpot()
        reading = side.read_meter(meter)
        prize, forfeit = side.prize(held.category, reading), side.forfeit(held.category, reading)
        raising += total * (prize - side.bet).cents
        folding += total * (prize - forfeit - side.bet).cents
    elif meter is not None:
        raise InputError("the meter matters only with a jackpot bet")

    scale = total * ante.cents
    return Advice(
        Action.RAISE if raising >= folding else Action.FOLD,
        Fraction(raising, scale),
        Fraction(folding, scale),
        Fraction(abs(raising - folding), scale),
        Fraction(no_qualify, total),
        Fraction(win, total),
        Fraction(push, total),
        Fraction(lose, total),
        DealerHands(no_qualify, win, push, lose, total),
        ante,
        forfeit,
    )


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

"""One plain sentence on why a play is the best. Every claim in it comes from the counts."""

from fractions import Fraction
from math import comb

from caribbean_stud.game.cards import CARDS, RANK_NAMES, Card
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.moves import Action
from caribbean_stud.game.ranking import ACE_KING, SHAPES, Category, strength_of
from caribbean_stud.odds.question import AnySuit
lazy from caribbean_stud.odds.advice import Advice

_UPCARD_ALONE = comb(46, 4)
"""The dealer's possible hands, if nothing more is known of them."""
_CLOSE = Fraction(1, 2)  # In antes. An exchange as near as this to the best play is worth a word.


def explain(hand: Hand, upcard: Card, advice: Advice, forfeit: Money = ZERO) -> str:
    """`forfeit` is a jackpot prize that a fold or an exchange gives up, if `advice` doesn't count the bet already."""
    prize, raising = forfeit or advice.forfeit, advice.action is Action.RAISE
    if forfeit or advice.exchange_ev is not None:
        pat = max(advice.raise_ev + Fraction(forfeit.cents, advice.ante.cents), advice.fold_ev)
        raising = pat > advice.fold_ev or pat == advice.raise_ev + Fraction(forfeit.cents, advice.ante.cents)
        if advice.exchange_ev is not None and advice.exchange_ev > pat:
            assert advice.discard is not None
            lost = f" and the jackpot prize of {prize:,}" if prize else ""
            return (
                f"Exchange the {advice.discard.name}: {_draws(hand, upcard, advice.discard)}even after the fee{lost} "
                f"that is worth {_antes(advice.exchange_ev - pat)} more than {'raising' if raising else 'folding'}."
            )
        if advice.exchange_ev is not None and pat - advice.exchange_ev < _CLOSE and not (prize and raising):
            return f"{_standing(hand, upcard, advice, raising)}; no exchange does better."
    if prize and raising:
        other = "A fold" if advice.exchange_ev is None else "A fold or an exchange"
        return f"{other} would give up the jackpot prize of {prize:,} for your {hand.category.label}."
    return f"{_standing(hand, upcard, advice, raising)}."


def _draws(hand: Hand, upcard: Card, discard: Card) -> str:
    """What the exchange hopes for: a straight or better if it can make one, or else any better kind of hand."""
    if isinstance(discard, AnySuit):
        return ""
    kept = [card for card in hand if card != discard]
    unseen = [card for card in CARDS if card != upcard and card not in hand.cards]
    made = [SHAPES[strength_of([*kept, card])].category for card in unseen]
    better = [category for category in made if category > hand.category]
    if not (hopes := [category for category in better if category >= Category.STRAIGHT] or better):
        return ""
    least = min(hopes)
    named = f"{'' if least.key.startswith(('two', 'three', 'four')) else 'a '}{least.label}"
    verb = "makes" if len(hopes) == 1 else "make"
    return f"{len(hopes)} of the {len(unseen)} unseen cards {verb} {named}{' or better' * (max(hopes) > least)}, and "


def _standing(hand: Hand, upcard: Card, advice: Advice, raising: bool) -> str:
    """Why to raise rather than fold, or the other way round."""
    counts, held = advice.counts, hand.name
    misses, wins = _often(counts.no_qualify / counts.total), _often(counts.win / counts.total)
    if raising and not advice.hand_qualifies:
        return f"Your {held} loses to every hand that qualifies, but the dealer fails to qualify {misses} of the time"
    if not advice.hand_qualifies:
        return (
            f"Your {held} loses to every hand that qualifies, and the dealer qualifies "
            f"{_often(counts.lose / counts.total)} of the time, which costs you three antes instead of one"
        )
    if not counts.lose:
        return f"No hand that the dealer can hold beats your {held}"
    if counts.lose == counts.total:
        return f"Every hand that the dealer can hold beats your {held}"
    if hand.category is Category.HIGH_CARD and hand.strength >= ACE_KING and not counts.total % _UPCARD_ALONE:
        return _ace_king(hand, upcard, raising, counts.win / counts.total)
    if not raising:
        return f"At this table's pays, winning {wins} of the time with your {held} doesn't cover the losses"
    # A fold loses one ante. Measuring from it leaves any jackpot bet out.
    if float(advice.raise_ev) - float(advice.fold_ev) - advice.forfeit.cents / advice.ante.cents >= 1:
        return f"With your {held}, you lose a raise only {_often(counts.lose / counts.total)} of the time"
    escapes = f"the dealer fails to qualify {misses} of the time" + f" and you win another {wins}" * bool(counts.win)
    return (
        f"Your {held} loses money either way, but {escapes if counts.no_qualify else f'you win {wins} of the time'}, "
        f"so a raise costs {'less' if advice.raise_ev != advice.fold_ev else 'no more'} than giving up the ante"
    )


def _ace_king(hand: Hand, upcard: Card, raising: bool, win: float) -> str:
    weak = f"your kickers win only {_often(win)} of the time" if win else "your kickers can't win a showdown"
    if upcard.rank in hand.ranks:
        match = f"Your {RANK_NAMES[upcard.rank]} matches the upcard, so the dealer is less likely to pair"
        return match if raising else f"{match}, but {weak}"
    if raising:
        return f"Nothing you hold matches the upcard, but your kickers win {_often(win)} of the time, which is enough"
    return f"Nothing you hold matches the upcard, so the dealer is likelier to pair, and {weak}"


def _often(chance: float) -> str:
    return "under 0.1%" if 0 < chance < 0.001 else "over 99.9%" if 0.999 < chance < 1 else percent(chance, 1)


def _antes(gap: Fraction) -> str:
    return "a little" if gap < 0.005 else f"{float(gap):,.2f} antes"

"""One plain sentence on why a play is the better one. Every claim in it comes from the counts."""

from fractions import Fraction

from caribbean_stud.game.cards import RANK_NAMES, Card
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.hands import Hand
from caribbean_stud.game.money import ZERO, Money
from caribbean_stud.game.moves import Action
from caribbean_stud.game.ranking import ACE_KING, Category
from caribbean_stud.odds.advice import Advice


def explain(hand: Hand, upcard: Card, advice: Advice, forfeit: Money = ZERO) -> str:
    """`advice` is for the ante and raise alone; `forfeit` is the jackpot prize that a fold gives up."""
    misses, wins = _often(advice.no_qualify), _often(advice.win)
    raising, held = advice.action is Action.RAISE, hand.name
    if forfeit and advice.raise_ev * advice.ante.cents >= -(advice.ante + forfeit).cents:
        return f"A fold would give up the jackpot prize of {forfeit:,} for your {hand.category.label}."
    if raising and not advice.hand_qualifies:
        return f"Your {held} loses to every hand that qualifies, but the dealer fails to qualify {misses} of the time."
    if not advice.hand_qualifies:
        return (
            f"Your {held} loses to every hand that qualifies, and the dealer qualifies "
            f"{_often(1 - advice.no_qualify)} of the time, which costs you three antes instead of one."
        )
    if hand.category is Category.HIGH_CARD and hand.strength >= ACE_KING:
        return _ace_king(hand, upcard, raising, advice.win)
    if not raising:
        return f"At this table's pays, winning {wins} of the time with your {held} doesn't cover the losses."
    if not advice.lose:
        return f"No hand that the dealer can hold beats your {held}."
    if advice.raise_ev >= 0:
        return f"With your {held}, you lose a raise only {_often(advice.lose)} of the time."
    escapes = f"the dealer fails to qualify {misses} of the time and you win another {wins}"
    return (
        f"Your {held} loses money either way, but {escapes if advice.no_qualify else f'you win {wins} of the time'}, "
        "so a raise costs less than giving up the ante."
    )


def _ace_king(hand: Hand, upcard: Card, raising: bool, win: Fraction) -> str:
    weak = f"your kickers win only {_often(win)} of the time" if win else "your kickers can't win a showdown"
    if upcard.rank in hand.ranks:
        match = f"Your {RANK_NAMES[upcard.rank]} matches the upcard, so the dealer is less likely to pair"
        return f"{match}." if raising else f"{match}, but {weak}."
    if raising:
        return f"Nothing you hold matches the upcard, but your kickers win {_often(win)} of the time, which is enough."
    return f"Nothing you hold matches the upcard, so the dealer is likelier to pair, and {weak}."


def _often(chance: Fraction) -> str:
    return "under 0.1%" if 0 < float(chance) < 0.001 else percent(chance, 1)

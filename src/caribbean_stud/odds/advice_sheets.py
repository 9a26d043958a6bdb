"""Advice in words and tables. It is outside `report`, whose imports would slow the `advise` command."""

from collections.abc import Iterator

from caribbean_stud.display.sheets import Sheet
from caribbean_stud.game.cards import CARDS, RANKS
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.moves import Action, Exchange, Move
from caribbean_stud.odds.advice import Advice, Asked
lazy from caribbean_stud.display.pages import Block, CardRow, Title

_DOING = {Action.RAISE: "Raising", Action.FOLD: "Folding"}
_ENDINGS = {"no_qualify": "Dealer doesn't qualify", "win": "Win", "push": "Push", "lose": "Lose"}


def advice_blocks(advice: Advice) -> Iterator[Block]:
    if advice.asked:
        yield from _cards(advice.asked)
    yield Title(verdict(advice))
    yield from reasons(advice)
    yield from advice_sheets(advice)


def _cards(asked: Asked) -> Iterator[Block]:
    question = asked.question
    held, shown, gone, _ = question.situations[0]
    yield CardRow("Player", [RANKS[card.rank] for card in held] if question.hand_by_rank else held.cards, held.name)
    yield CardRow("Dealer", [*([RANKS[shown[0].rank]] if question.by_rank else shown), *[None] * (5 - len(shown))])
    if others := [card for card in CARDS if gone >> card & 1 and card not in (*held, *shown)]:
        yield CardRow("Gone", others)
    if asked.marks:
        ranks, in_hole = asked.marks
        yield CardRow("Marked", [RANKS[rank] for rank in sorted(ranks, reverse=True)], f"{in_hole} of the hidden cards")


def verdict(advice: Advice) -> str:
    other = max((move for move in advice.values if move != advice.move), key=advice.values.__getitem__)
    doing = f"Exchanging {other.card}" if isinstance(other, Exchange) else _DOING[other]
    cost = f"costs {float(advice.cost):,.4f} antes" if advice.cost else "is worth exactly the same"
    return f"{_named(advice.move)}. {doing} {cost}."


def reasons(advice: Advice) -> Iterator[str]:
    yield advice.why
    if advice.suits_matter is not None:
        no_flush = " that make no flush" * bool(advice.asked and advice.asked.question.hand_by_rank)
        effect = (
            "Some suits change the play: give them to be sure" if advice.suits_matter else "No suits change the play"
        )
        yield f"These are means over the suits{no_flush}. {effect}."


def advice_sheets(advice: Advice) -> Iterator[Sheet]:
    notes = []
    if advice.asked and advice.asked.stakes.meter is not None:
        every, giving_up = ("Both", "A fold") if advice.exchange_ev is None else ("All", "A fold or an exchange")
        notes.append(f"{every} count the jackpot bet.")
        notes += [f"{giving_up} forfeits {advice.forfeit:,}."] * bool(advice.forfeit)
    if advice.asked and advice.asked.question.after_exchange:
        notes.append("The fee is already paid, and isn't counted.")
    values = [
        (_named(play), f"{float(worth):+,.4f}", f"{float(worth * advice.ante.cents / 100):+,.2f}")
        for play, worth in advice.values.items()
    ]
    yield Sheet.of("", ("Play", ">Worth, in antes", f">At an ante of {advice.ante:,}"), values, note=" ".join(notes))
    chances = [
        (name, percent(getattr(advice, field)), f"{getattr(advice.counts, field):,}")
        for field, name in _ENDINGS.items()
    ]
    yield Sheet.of("", ("After a raise", ">Chance", ">Dealer hands"), chances)


def _named(move: Move) -> str:
    return str(move).replace(move.action, move.action.capitalize())

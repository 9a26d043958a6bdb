"""A table's rules in words, for the felt and the help, so that the page states no rule of its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Path

from caribbean_stud.casino import history
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import RAISE_MULTIPLE, Rules
from caribbean_stud.game.rules.jackpot import Jackpot, Share
from caribbean_stud.web.routes.requests import MAX_ID, Guest

router = APIRouter(tags=["table"])

_RAISE = "twice" if RAISE_MULTIPLE == 2 else f"{RAISE_MULTIPLE} times"


@dataclass(frozen=True)
class Paragraph:
    lead: str
    rest: str


@dataclass(frozen=True)
class Wording:
    motto: str
    """As printed across the felt."""
    choice: str
    """What a player is asked once they have their cards."""
    steps: list[Paragraph]
    """How a round goes, in order."""
    notes: list[Paragraph]
    """The table's side bets, and how to play well."""


@router.get("/table/wording")
async def table_wording(guest: Guest) -> Wording:
    """The rules of your table, in words."""
    return worded(await guest.queue.read(lambda: guest.casino.rules_at(guest.player)))


@router.get("/history/{round}/wording")
async def round_wording(guest: Guest, round: Annotated[int, Path(ge=1, le=MAX_ID)]) -> Wording:
    """The rules of one of your settled rounds, in words."""
    return worded((await guest.queue.read(lambda: history.replay(guest.casino.db, round, guest.player))).rules)


def worded(rules: Rules) -> Wording:
    motto = f"Dealer qualifies with {rules.qualifier_name}{' or better' if rules.qualifier else ''}"
    choice = f"Raise {_RAISE} your ante to play on, or fold and give it up."
    return Wording(motto, choice, list(_steps(rules)), list(_notes(rules)))


def _steps(rules: Rules) -> Iterator[Paragraph]:
    yield Paragraph("Ante.", "You and the dealer get five cards each. One of the dealer's is face up.")
    also = " and any jackpot bet" if rules.jackpot and not rules.jackpot.survives_fold else ""
    if rules.exchange_fee is not None:
        antes = "one ante" if rules.exchange_fee == 1 else f"{float(rules.exchange_fee):g} antes"
        lost = " It gives up any jackpot bet." if also else ""
        yield Paragraph("Exchange, if you like.", f"Once a round, a fee of {antes} swaps one card for a new one.{lost}")
    yield Paragraph("Raise or fold.", f"A raise is {_RAISE} the ante. A fold gives up the ante{also}.")
    if rules.qualifier:
        yield Paragraph(
            f"The dealer needs {rules.qualifier_name} or better.",
            "If not, your ante wins 1 to 1 and your raise comes back.",
        )
    cap = f" (up to {rules.max_payout:,})" if rules.max_payout else ""
    yield Paragraph(
        "Otherwise the better hand wins." if rules.qualifier else "The better hand wins.",
        f"Your ante wins 1 to 1 and your raise by the paytable{cap}, or you lose both. A tie returns both.",
    )


def _notes(rules: Rules) -> Iterator[Paragraph]:
    if most := rules.max_round_payout:
        yield Paragraph("All the raises of a round", f"win {most:,} at most. Above that, each is cut in proportion.")
    if rules.jackpot:
        yield Paragraph("The jackpot bet", " ".join(_jackpot_sentences(rules.jackpot)))
        if envied := [f"{hand.label}, {pay:,}" for hand in Category if (pay := rules.jackpot.envy_for(hand))]:
            when = "pays your jackpot bet, even if you fold, when another seat wins a prize"
            yield Paragraph("Envy", f"{when}: {'; '.join(envied)}.")
    if rules.bonus_pays:
        least, most = rules.bonus_limits
        how = "wins on the best five of the upcard and the cards that you were dealt, even if you fold"
        yield Paragraph("The 5+1 bonus", f"takes {least:,} to {most:,}, and {how}.")
    # The usual rule of thumb is true of the usual game only.
    if rules.qualifier == Rules.load().qualifier and rules.exchange_fee is None:
        lowest = rules.qualifier_name
        yield Paragraph("A good rule:", f"raise with any pair, and fold below {lowest}. For {lowest}, ask for a hint.")
    else:
        yield Paragraph("Unsure?", "A hint gives the best play at this table, and why.")


def _jackpot_sentences(jackpot: Jackpot) -> Iterator[str]:
    when = "even if you fold" if jackpot.survives_fold else "if you raise"
    yield f"costs {jackpot.bet:,}, and wins on your own five cards {when}, whatever the dealer holds."
    if jackpot.compulsory:
        yield "Every ante carries it."
    shares = {hand: prize for hand in Category if isinstance(prize := jackpot.pays[hand], Share)}
    if shares:
        yield "A percentage is a share of the meter. Seats that win the same share in one round are paid equally."
    yield from (
        f"{hand.label.capitalize()} pays {share}." for hand, share in shares.items() if share.least or share.most
    )
    if jackpot.must_declare:
        yield "If the dealer doesn't qualify, a prize must be declared; Settings can do that for you."

"""A table's rules in sentences: what a placard says, beside its limits and paytables."""

from collections.abc import Iterator
from fractions import Fraction

from caribbean_stud.game.formats.numbers import format_decimal
from caribbean_stud.game.ranking import Category
from caribbean_stud.game.rules import Rules
from caribbean_stud.game.rules.jackpot import Share


def qualifier(rules: Rules) -> str:
    return rules.qualifier_name + " or better" * bool(rules.qualifier)


def fee(antes: Fraction) -> str:
    return "nothing" if antes == 0 else "one ante" if antes == 1 else f"{format_decimal(antes)} times the ante"


def on_play(rules: Rules) -> Iterator[str]:
    yield f"The dealer qualifies with {qualifier(rules)}."
    if rules.exchange_fee is not None:
        yield f"One card may be exchanged, for {fee(rules.exchange_fee)}."
    if rules.max_round_payout:
        yield f"A round's raises win {rules.max_round_payout:,} at most, shared in proportion."


def on_bets(rules: Rules) -> Iterator[str]:
    """What the table asks of a bet, beyond the ante's limits."""
    if rules.jackpot and rules.jackpot.compulsory:
        yield f"Every ante carries the jackpot bet of {rules.jackpot.bet:,}."
    if rules.min_bonus or rules.max_bonus:
        yield "The 5+1 bonus takes {:,} to {:,}.".format(*rules.bonus_limits)


def on_prizes(rules: Rules) -> Iterator[str]:
    """All that it takes to pay the jackpot, beyond its plain prizes and the usual procedure."""
    if not (jackpot := rules.jackpot):
        return
    for hand, prize in zip(Category, jackpot.pays, strict=True):
        if isinstance(prize, Share) and (prize.least or prize.most):
            yield f"Jackpot for a {hand.label}: {prize}."
    if jackpot.fixed_prizes_from == "house":
        yield "The house pays fixed prizes, not the meter."
    yield f"The meter never falls below {jackpot.seed:,}."
    if not jackpot.must_declare:
        yield "Prizes need no declaring."
    if jackpot.survives_fold:
        yield f"The jackpot bet survives a fold{' or an exchange' * (rules.exchange_fee is not None)}."
    if envy := [f"{hand.label} {jackpot.envy_for(hand):,}" for hand in Category if jackpot.envy_for(hand)]:
        yield f"Envy: {', '.join(envy)}."


def for_players(rules: Rules) -> tuple[str, ...]:
    return (*on_play(rules), *on_bets(rules))


def for_dealers(rules: Rules) -> tuple[str, ...]:
    return (*for_players(rules), *on_prizes(rules))

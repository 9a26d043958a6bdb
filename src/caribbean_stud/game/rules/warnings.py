"""Whatever in a table's rules is allowed, but worse than it looks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from caribbean_stud.game.money import Money
from caribbean_stud.game.ranking import SHAPES, Category
from caribbean_stud.game.rules.jackpot import Jackpot, Share
lazy from caribbean_stud.game.rules import RAISE_MULTIPLE, Rules


def warnings_about(rules: Rules) -> Iterator[str]:
    # A raise wins only by beating a hand that qualifies.
    winners = sorted({shape.category for shape in SHAPES[rules.qualifier + 1 :]})
    yield from _raise(rules, winners)
    yield from _caps(rules, winners)
    if rules.exchange_fee and not rules.fee(rules.min_ante):
        yield "at the lowest ante, exchange_fee rounds down to nothing"
    if rules.bonus_pays:
        yield from _inversions("the 5+1 bonus", rules.bonus_pays)
    if rules.jackpot:
        yield from _prizes(rules.jackpot)
        yield from _meter(rules.jackpot)
        yield from _envy(rules.jackpot)


def _listed(hands: Iterable[Category]) -> str:
    return " or ".join(", ".join(hand.label for hand in hands).rsplit(", ", 1))


def _inversions(wager: str, pays: Sequence[Any], hands: Iterable[Category] = Category) -> Iterator[str]:
    for worse, better in pairwise(hand for hand in hands if pays[hand] is not None):
        if pays[better] < pays[worse]:
            yield f"on {wager}, {better.label} pays less than {worse.label}"


def _raise(rules: Rules, winners: Sequence[Category]) -> Iterator[str]:
    yield from _inversions("the raise", rules.raise_pays, winners)
    if never := _listed(hand for hand in Category if hand not in winners):
        yield f"the raise's pay for {never} can never be won, as the dealer qualifies with {rules.qualifier_name}"
    if unpaid := _listed(hand for hand in winners if not rules.raise_pays[hand]):
        yield f"a raise that wins with {unpaid} is only returned"
    elif len(winners) > 1 and len({rules.raise_pays[hand] for hand in winners}) == 1:
        yield "on the raise, every hand pays the same"


def _caps(rules: Rules, winners: Sequence[Category]) -> Iterator[str]:
    def win(hand: Category, ante: Money) -> Money:
        return (ante * RAISE_MULTIPLE).times(rules.raise_pays[hand])

    paid = [hand for hand in winners if rules.raise_pays[hand]]
    for key, cap in (("max_payout", rules.max_payout), ("max_round_payout", rules.max_round_payout)):
        if not cap or not paid:
            continue
        lowest = min(paid, key=lambda hand: rules.raise_pays[hand])
        if cap < (least := win(lowest, rules.min_ante)):
            yield f"{key} ({cap:,}) is below the lowest win ({least:,}), so no raise is paid its odds"
        elif cut := _listed(hand for hand in paid if cap < win(hand, rules.min_ante)):
            yield f"{key} ({cap:,}) cuts the pay for {cut} even at the lowest ante"
        elif cap < win(lowest, rules.max_ante):
            yield f"{key} ({cap:,}) cuts every win at the highest ante"
    if rules.max_payout and rules.max_round_payout and rules.max_round_payout < rules.max_payout:
        yield f"max_round_payout ({rules.max_round_payout:,}) is below max_payout, which no hand can then reach"


def _prizes(jackpot: Jackpot) -> Iterator[str]:
    at_seed = {hand: jackpot.prize(hand, jackpot.seed) for hand in Category if jackpot.pays[hand] is not None}
    for worse, better in pairwise(at_seed):
        share = jackpot.pays[better]
        if isinstance(share, Share) and share.most and share.most <= at_seed[worse]:
            yield f"on the jackpot, {better.label} is held to {share.most:,}, so it never pays more than {worse.label}"
        elif at_seed[better] < at_seed[worse]:
            yield f"on the jackpot, with the meter at its seed, {better.label} pays less than {worse.label}"
    for hand, prize in at_seed.items():
        share = jackpot.pays[hand]
        if isinstance(share, Share) and share.most == prize:
            yield f"the jackpot's bound for {hand.label} always applies, so the prize is a fixed {prize:,}"
        if prize < jackpot.bet:
            yield f"the jackpot prize for {hand.label} can be less than the bet, which is never returned"


def _meter(jackpot: Jackpot) -> Iterator[str]:
    has_shares = any(isinstance(prize, Share) for prize in jackpot.pays)
    if has_shares and not jackpot.to_meter:
        yield "the jackpot's contribution comes to less than a cent a bet, so the meter never grows"
    if jackpot.to_meter and not has_shares:
        yield "no prize is a share of the meter, so its growth wins the players nothing"


def _envy(jackpot: Jackpot) -> Iterator[str]:
    if not jackpot.envy:
        return
    lowest = min(hand for hand in Category if jackpot.envy_for(hand))
    if gap := _listed(hand for hand in Category if hand > lowest and not jackpot.envy_for(hand)):
        yield f"envy is paid for {lowest.label}, but not for {gap}"
    yield from _inversions("envy", jackpot.envy)
    for hand in Category:
        if jackpot.envy_for(hand) > jackpot.prize(hand, jackpot.seed):
            yield f"envy for {hand.label} can be more than the hand's own prize"

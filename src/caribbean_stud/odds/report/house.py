"""The house's side of a par sheet as tables: its take, its swings, its worst case and its levers."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from caribbean_stud.display.sheets import Sheet
from caribbean_stud.game.bets import Wager
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.game.ranking import Category
from caribbean_stud.odds.analysis import Analysis
from caribbean_stud.odds.par.steering import CapEffect

WAGERS = {Wager.ANTE: "Main game", Wager.RAISE: "Raise", Wager.JACKPOT: "Jackpot", Wager.BONUS: "5+1 bonus"}


def house_sheets(analysis: Analysis) -> Iterator[Sheet]:
    yield _whole_round(analysis)
    yield _volatility(analysis)
    yield _largest_losses(analysis)
    yield _pay_steps(analysis)
    if analysis.cap:
        yield _cap(analysis.cap)


def _whole_round(analysis: Analysis) -> Sheet:
    whole, seats = analysis.whole_round, analysis.seats
    rows = [
        (
            WAGERS[part.wager],
            f"{part.stake:,}",
            percent(part.house_edge, 4),
            percent(1 - part.house_edge / part.wagered, 4),
            f"{part.win_per_hour:,}",
        )
        for part in whole.wagers
    ]
    total = ("Total", "", percent(whole.house_edge, 4), percent(whole.return_to_player, 4), f"{whole.win_per_hour:,}")
    hit = "the ante wins" + " or the hand takes a jackpot prize" * bool(analysis.jackpot)
    hit += "; the 5+1 bonus is counted apart" * bool(analysis.bonus)
    return Sheet.of(
        "The whole round" + ", with every side bet" * (len(rows) > 1),
        ("Wager", ">Stake", ">Edge, per ante", ">Return", ">House win per hour"),
        rows,
        total if len(rows) > 1 else (),
        f"Hit frequency {percent(whole.hit_frequency, 4)}: {hit}. Returns are per unit wagered. "
        f"An hour is {analysis.pace:,} rounds at {seats} seat{'s' * (seats > 1)}.",
    )


def _volatility(analysis: Analysis) -> Sheet:
    index = analysis.volatility_index
    rows = [
        (f"{rounds:,} rounds", *(f"{band.lowest_edge:,.2%} to {band.highest_edge:,.2%}" for band in row))
        for rounds, row in groupby(analysis.bands, lambda band: band.rounds)
    ]
    return Sheet.of(
        "Volatility of the main game",
        ("Confidence", *(f">{confidence}" for confidence in index)),
        [("Volatility index", *(f"{value:,.4f}" for value in index.values())), *rows],
        note="Where one seat's house edge per ante lies. A normal approximation, and rough for a short run.",
    )


def _largest_losses(analysis: Analysis) -> Sheet:
    rules, losses = analysis.rules, analysis.largest_losses
    parts = [("Main game", "main_game"), *[("Jackpot", "jackpot")] * bool(rules.jackpot)]
    parts += [("5+1 bonus", "bonus")] * bool(rules.bonus_pays)
    parts.append(("Total", "total"))
    *rows, total = [(name, *(f"{getattr(loss, part):,}" for loss in losses)) for name, part in parts]
    alone, full = (
        " and ".join(f"{count} × {hand.label}" for hand, count in Counter(loss.hands).items()) for loss in losses
    )
    meter = f", and the meter at {analysis.jackpot.meter:,}" if analysis.jackpot else ""
    return Sheet.of(
        "The house's largest loss in one round",
        ("Wager", ">One seat", f">{losses[-1].seats} seats"),
        rows,
        total if len(rows) > 1 else (),
        f"With every stake at its limit{meter}. The hands: {alone.removeprefix('1 × ')}; {full}.",
    )


def _pay_steps(analysis: Analysis) -> Sheet:
    costs = {(step.wager, step.hand): percent(step.cost, 4) for step in analysis.pay_steps}
    wagers = dict.fromkeys(wager for wager, _ in costs)
    return Sheet.of(
        "What one more unit on a pay costs the house",
        ("Hand", *(f">{WAGERS[wager]}" for wager in wagers)),
        [(hand.label.capitalize(), *(costs.get((wager, hand), "") for wager in wagers)) for hand in reversed(Category)],
        note="Off that wager's house edge, with the play held fixed; a player who adapts may gain more."
        + " A jackpot unit is one bet, or one point of the meter." * bool(analysis.jackpot),
    )


def _cap(effect: CapEffect) -> Sheet:
    largest = effect.largest_uncapped_ante
    spared = "every ante" if largest is None else f"antes up to {largest:,}" if largest else "no ante"
    return Sheet.of(
        "Payout cap",
        (">Ante", ">House edge"),
        [(f"{row.ante:,}", percent(row.house_edge, 4)) for row in effect.edges],
        note=f"A lone seat's raise wins at most {effect.max_payout:,}, which leaves {spared} alone.",
    )

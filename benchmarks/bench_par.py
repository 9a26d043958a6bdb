"""Whole par sheets, for tables that no cache has seen."""

import random
from collections.abc import Iterator
from itertools import count

from benchmarks.measure import Row, seconds, timed
from caribbean_stud import Category, Rules, analyze
from caribbean_stud.game.ranking import SHAPES
from caribbean_stud.odds.report.exports import report_file
from caribbean_stud.odds.strategy import spell

_edits = count(random.randrange(101, 2000))  # Answers are remembered from one run to the next.


def every_rule() -> Rules:
    """Both caps, both side bets, bounded prizes, envy, and pays that move the close decisions."""
    edit = next(_edits)
    jackpot = {
        "seed": 100 * edit,
        "compulsory": True,
        "fixed_prizes_from": "house",
        "pays": {"straight_flush": "10% up to 5,000", "royal_flush": f"100%, at least {200 * edit}"},
        "envy": {"straight_flush": 300, "royal_flush": 1000},
    }
    return Rules.load().with_changes(
        raise_pays={"high_card": f"{edit} to 100", "pair": f"{edit} to 100"},
        max_payout=5000,
        max_round_payout=15_000,
        jackpot=jackpot,
        bonus_pays=Rules.load("live").to_dict()["bonus_pays"],
    )


def every_prize() -> Rules:
    """Each meter that is tried for the break-even then changes the play."""
    shares = {hand.key: f"0.00{hand + 1}%" for hand in Category if hand < Category.FLUSH}
    return Rules.load().with_changes(raise_pays={"pair": f"{next(_edits)} to 100"}, jackpot={"pays": shares})


def run() -> Iterator[Row]:
    one_pay = (Rules.load().with_changes(raise_pays={"flush": f"{500 + edit} to 100"}) for edit in _edits)
    yield timed("Another table: one pay", seconds(lambda: analyze(next(one_pay)), 21), 0.02)
    yield timed("Another table: every rule, seven seats", seconds(lambda: analyze(every_rule(), seats=7), 21), 0.02)
    yield timed("Another table: a prize on every hand", seconds(lambda: analyze(every_prize(), jackpot=True), 21), 0.02)
    pairs = [shape.ranks for shape in SHAPES if shape.category is Category.PAIR]
    qualifiers = iter([Rules.load().with_changes(qualifier=spell(ranks)) for ranks in random.sample(pairs, 8)])
    yield timed("Another qualifier", seconds(lambda: analyze(next(qualifiers))), 0.15)
    oasis = (Rules.load("oasis").with_changes(raise_pays={"flush": flush}) for flush in count(6))
    yield timed("Another paytable with an exchange", seconds(lambda: analyze(next(oasis)), 3))
    analysis = analyze(every_rule())
    for kind, suffix in (("workbook", ".xlsx"), ("page to print", ".html")):
        yield timed(f"The {kind}", seconds(lambda suffix=suffix: report_file(analysis, suffix), 3))

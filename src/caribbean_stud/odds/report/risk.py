"""The chances of a sitting as tables."""

from collections.abc import Iterator

from caribbean_stud.display.sheets import FIGURES, Sheet
from caribbean_stud.game.formats.numbers import percent
from caribbean_stud.odds.risk import Risk


def risk_setting(found: Risk) -> str:
    return f"Table: {found.table}. Strategy: {found.strategy}. {found.side_bets}".rstrip()


def risk_sheets(found: Risk) -> Iterator[Sheet]:
    stakes = "the bets and the raise" if found.side_bets else "ante and raise"
    chances = [("Ruin", percent(found.ruin, 4), f"the balance can't cover {stakes}")]
    if found.goal_balance:
        chances.append(("Goal", percent(found.goal, 4), f"the balance reaches {found.goal_balance:,}"))
    chances.append(("Ahead", percent(found.ahead, 4), f"it ends above {found.bankroll:,}"))
    balances = [(f"Percentile {level}", balance) for level, balance in found.percentiles.items()]
    finals = [
        (name, f"{balance:,}", f"{balance - found.bankroll:+,}")
        for name, balance in (*balances, ("Average", found.mean))
    ]
    yield Sheet.of("Chances", FIGURES, chances)
    yield Sheet.of("At the end", ("", ">Balance", ">Net"), finals)

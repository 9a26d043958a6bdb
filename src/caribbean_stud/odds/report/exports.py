"""A par sheet as CSV, and as a file of any kind."""

import csv
import io
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from caribbean_stud.game.formats.json_values import jsonable
from caribbean_stud.game.money import Money
from caribbean_stud.game.showdown import Outcome
from caribbean_stud.odds.analysis import Analysis
from caribbean_stud.odds.par.volatility import one_in
from caribbean_stud.odds.report import report_html
lazy from caribbean_stud.odds.report.workbook import workbook

_COLUMNS = ("outcome", "hand", "count", "probability", "pays", "net", "contribution", "one_in", "wager", "stake")


def outcomes_csv(analysis: Analysis) -> str:
    """Every wager's results. `pays` and `contribution` are net, in that wager's stakes."""
    columns = [*_COLUMNS, *["exchanged"] * (analysis.rules.exchange_fee is not None)]
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(map(jsonable, _results(analysis)))
    return text.getvalue()


def _results(analysis: Analysis) -> Iterator[dict[str, Any]]:
    def result(wager: str, stake: Money, net: Money, chance: Fraction, **row: Any) -> dict[str, Any]:
        pays = Fraction(net.cents, stake.cents)
        figures = {"probability": chance, "pays": pays, "contribution": chance * pays, "one_in": one_in(chance)}
        outcome = Outcome.LOSE if row.get("hand") is None else Outcome.WIN
        return {"outcome": outcome, "wager": wager, "stake": stake, "net": net} | figures | row

    for outcome in analysis.outcomes:
        yield vars(outcome) | {"wager": "main", "stake": analysis.ante}
    if jackpot := analysis.jackpot:
        bet, misses = jackpot.bet, jackpot.combinations - sum(prize.count for prize in jackpot.prizes)
        for prize in jackpot.prizes:
            yield result("jackpot", bet, prize.prize - bet, prize.probability, hand=prize.hand, count=prize.count)
        yield result("jackpot", bet, -bet, 1 - jackpot.hit_rate, count=misses)
        yield from (result("envy", bet, envy.prize, envy.frequency, hand=envy.hand) for envy in jackpot.envy)
    if bonus := analysis.bonus:
        for row in bonus.outcomes:
            net = Money.from_cents(int(row.pays * bonus.stake.cents))
            yield result("bonus", bonus.stake, net, row.probability, hand=row.hand, count=row.count)


def figures_csv(analysis: Analysis) -> str:
    """All that the JSON holds, one figure a row, named by its path there."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([("figure", "value"), *_leaves("", jsonable(analysis))])
    return text.getvalue()


def _leaves(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if not str(key).endswith("_exact"):  # A spreadsheet would take a fraction for a date.
                yield from _leaves(f"{path}.{key}".lstrip("."), item)
    else:  # And a name for a formula.
        is_name = path.endswith(("name", "strategy"))
        yield path, f"'{value}" if is_name and value.startswith(("=", "+", "-", "@")) else value


def report_file(analysis: Analysis, suffix: str) -> bytes:
    """The par sheet as a file whose name ends in .xlsx, .csv or .html."""
    if suffix.lower() == ".xlsx":
        return workbook(analysis)
    return figures_csv(analysis).encode("utf-8-sig") if suffix.lower() == ".csv" else report_html(analysis).encode()

"""`verify`: check rounds' commitments, decks and payouts."""

import io
import json
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated

import typer

from caribbean_stud.cli.options import DbOption, JsonOption
lazy from caribbean_stud.casino import history
lazy from caribbean_stud.casino.history.exports import check_export
lazy from caribbean_stud.cli.casino_file import open_casino
lazy from caribbean_stud.cli.terminal.output import print_json
lazy from caribbean_stud.game.errors import InputError
lazy from caribbean_stud.game.record import Check
lazy from caribbean_stud.game.rules import PRESETS, Rules


def verify(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[ROUND|FILE]",
            help="A stored round's number, or a JSON export (- for standard input).",
            show_default="the latest round",
        ),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Check every stored round.")] = False,
    rules: Annotated[
        str | None, typer.Option(metavar="R", help="Fail a round that was paid under other rules.")
    ] = None,
    as_json: JsonOption = False,
    db: DbOption = None,
) -> None:
    """Check that a round's hash, deck and payouts agree with each other. Exits with 1 if they don't."""
    if everything and source is not None:
        raise InputError("give a round or a file, or --all, not both")
    if source is None or (source.isascii() and source.isdigit() and len(source) < 19):
        checks = _stored(db, int(source) if source else None, everything)
    else:
        checks = _exported(source)
    expected = None if rules is None else Rules.load(rules)
    problems: list[dict[str, object]] = []
    count, tables, last = 0, set(), None
    for last in checks:
        count += 1
        other_rules = ["it was paid under other rules"] if expected and not _same(last.rules, expected) else []
        problems += ({"round": last.round, "problem": problem} for problem in last.problems + other_rules)
        tables.add(last.rules.name if last.rules else "")
    if last is None:
        raise InputError("there is no settled round to check")
    names = sorted(filter(None, tables))
    if as_json:
        print_json({"ok": not problems, "rounds": count, "rules": names, "problems": problems})
    elif problems:
        print(*("Round {round} FAILS: {problem}.".format_map(found) for found in problems), sep="\n")
        print(f"{len({found['round'] for found in problems}):,} of {count:,} failed.")
    else:
        subject = f"Round {last.round} checks" if count == 1 else f"All {count:,} rounds check"
        print(f"{subject} out: the secret matches the hash, the deck the seeds, and the payouts the rules.")
        print("So the record is consistent. Only the hash, seed and seats that a player saw can show a fair deal.")
        unchecked = "" if expected else " (not a preset: check it with --rules)"
        print("Rules:", ", ".join(name + ("" if name in PRESETS else unchecked) for name in names))
    raise typer.Exit(1 if problems else 0)


@lru_cache(maxsize=64)
def _same(rules: Rules | None, expected: Rules) -> bool:
    return rules is not None and replace(rules, name=expected.name) == expected


def _stored(db: Path | None, number: int | None, everything: bool) -> Iterator[Check]:
    with open_casino(db, create=False) as casino:
        if everything:
            yield from history.check_all(casino.db)
        else:
            yield from history.checks(casino.db, history.settled_rounds(casino.db, 1) if number is None else [number])


def _exported(source: str) -> Iterator[Check]:
    with open(0 if source == "-" else source, "rb") as file:  # noqa: PTH123
        encoding = json.detect_encoding(file.peek(4)[:4])  # Windows PowerShell writes UTF-16.
        yield from check_export(io.TextIOWrapper(file, encoding))

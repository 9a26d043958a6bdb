"""`verify`: check rounds' commitments, decks and payouts."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from caribbean_stud.cli.options import DbOption, JsonOption
from caribbean_stud.cli.output import print_json
from caribbean_stud.game.errors import InputError

if TYPE_CHECKING:
    from caribbean_stud.game.record import Check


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
    as_json: JsonOption = False,
    db: DbOption = None,
) -> None:
    """Check a round's commitment, deck and payouts. Exits with 1 if any is wrong."""
    if everything and source is not None:
        raise InputError("give a round or a file, or --all, not both")
    if source is None or (source.isascii() and source.isdigit() and len(source) < 19):
        checks = _stored(db, int(source) if source else None, everything)
    else:
        checks = _exported(source)
    failed: dict[int, list[str]] = {}
    count, last = 0, None
    for last in checks:
        count += 1
        if last.problems:
            failed[last.round] = [*failed.get(last.round, []), *last.problems]
    if last is None:
        raise InputError("there is no settled round to check")
    if as_json:
        problems = [{"round": round, "problem": problem} for round in failed for problem in failed[round]]
        print_json({"ok": not failed, "rounds": count, "problems": problems})
    elif failed:
        for round, found in failed.items():
            print(*(f"Round {round} FAILS: {problem}." for problem in found), sep="\n")
        print(f"{len(failed):,} of {count:,} failed.")
    else:
        subject = f"Round {last.round} checks" if count == 1 else f"All {count:,} rounds check"
        print(f"{subject} out: the secret matches the hash, the deck the seeds, and the payouts the rules.")
    raise typer.Exit(1 if failed else 0)


def _stored(db: Path | None, number: int | None, everything: bool) -> Iterator["Check"]:
    from caribbean_stud.casino import history
    from caribbean_stud.casino.service import Casino

    with Casino.open(db, create=False) as casino:
        numbers = history.settled_rounds(casino.db, None if everything else 1) if number is None else [number]
        for each in numbers:
            yield history.check(casino.db, each)


def _exported(source: str) -> Iterator["Check"]:
    from caribbean_stud.casino.exports import check_export

    with open(sys.stdin.fileno() if source == "-" else source, encoding="utf-8-sig") as file:  # noqa: PTH123
        yield from check_export(file)

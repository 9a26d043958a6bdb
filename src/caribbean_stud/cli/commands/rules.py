"""`rules`: a table's limits and paytables, to read or to edit."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from caribbean_stud.cli.options import JsonOption, OutputOption, RulesOption
from caribbean_stud.cli.terminal.output import console, export, json_text, note, table
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.formats.numbers import format_share
lazy from caribbean_stud.cli.terminal.drawing import limits, paytable
lazy from caribbean_stud.game.rules import PRESETS, Rules
lazy from caribbean_stud.game.rules.gallery import gallery
lazy from caribbean_stud.game.rules.jackpot import Jackpot
lazy from caribbean_stud.game.rules.placard import for_players


def rules(
    source: Annotated[str | None, typer.Argument(metavar="[R]", help="A preset, gallery table or rules file.")] = None,
    option: RulesOption = None,
    toml: Annotated[bool, typer.Option("--toml", help="Print a complete rules file to edit.")] = False,
    listing: Annotated[bool, typer.Option("--gallery", help="List the tables that casinos post.")] = False,
    as_json: JsonOption = False,
    output: OutputOption = None,
) -> None:
    """Show a table's rules, or print them as a file to edit."""
    if source is not None and option is not None:
        raise InputError("name the rules once, not also with --rules")
    if toml and as_json:
        raise InputError("choose one of --toml and --json")
    if listing:
        if source or option or toml:
            raise InputError("--gallery lists every table: to see or print one, give only its name")
        _list_gallery(as_json, output)
        return
    loaded = Rules.load(option if source is None else source)
    if as_json or (output and output.suffix.lower() == ".json" and not toml):
        export([json_text(loaded)], output)
    elif toml or output:
        export([loaded.to_toml()], output)
    else:
        _describe(loaded)
        if source is None and option is None:
            names = ", ".join(posted.name for posted in gallery())
            console().print(f"\nPresets: {', '.join(PRESETS)}.\nGallery (see --gallery): {names}.")
    for warning in loaded.warnings:
        note(f"Note: {warning}.")


def _list_gallery(as_json: bool, output: Path | None) -> None:
    if as_json or output:
        export([json_text(gallery())], output)
        return
    grid = table("Name", "Source")
    for posted in gallery():
        grid.add_row(posted.name, posted.source)
    console().print(grid)


def _describe(rules: Rules) -> None:
    show = console().print
    show(f"{rules.name}: {limits(rules)}", *for_players(rules), "", sep="\n")
    show(paytable(rules))
    if rules.jackpot:
        show("", *_jackpot_terms(rules.jackpot, rules.exchange_fee is not None), sep="\n")
    if rules.bonus_pays:
        show("\nThe 5+1 bonus pays on the best five of the cards dealt and the upcard, fold or not.")
    for posted in gallery():
        if posted.rules == rules:
            show(f"\nAfter {posted.source}\nOur choices: {posted.chosen}")


def _jackpot_terms(jackpot: Jackpot, has_exchange: bool) -> Iterator[str]:
    yield (
        f"The jackpot bet is {jackpot.bet:,}, of which {format_share(jackpot.contribution)} goes on "
        f"the meter. The meter starts at {jackpot.seed:,}."
    )
    if jackpot.fixed_prizes_from == "house":
        yield "The house pays the fixed prizes; only shares come off the meter."
    else:
        yield "Every prize comes off the meter."
    yield (
        f"A prize {'survives' if jackpot.survives_fold else 'is lost on'} a fold{' or an exchange' * has_exchange}, "
        f"and {'must' if jackpot.must_declare else 'need not'} be declared when the dealer doesn't qualify."
    )
    if jackpot.envy:
        yield "When a seat is paid for a hand with envy, the house pays that to every other jackpot bet, folded or not."

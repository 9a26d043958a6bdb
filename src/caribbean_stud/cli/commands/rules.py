"""`rules`: a table's limits and paytables, to read or to edit."""

from typing import Annotated

import typer

from caribbean_stud.cli.options import JsonOption, OutputOption, RulesOption
from caribbean_stud.cli.terminal.drawing import limits, paytable
from caribbean_stud.cli.terminal.output import console, export, json_text, note
from caribbean_stud.game.errors import InputError
from caribbean_stud.game.formats.numbers import format_share
from caribbean_stud.game.rules import Rules


def rules(
    source: Annotated[str | None, typer.Argument(metavar="[R]", help="A preset or a rules file.")] = None,
    option: RulesOption = None,
    toml: Annotated[bool, typer.Option("--toml", help="Print a complete rules file to edit.")] = False,
    as_json: JsonOption = False,
    output: OutputOption = None,
) -> None:
    """Show a table's rules, or print them as a file to edit."""
    if source is not None and option is not None:
        raise InputError("name the rules once, not also with --rules")
    if toml and as_json:
        raise InputError("choose one of --toml and --json")
    loaded = Rules.load(option if source is None else source)
    if as_json or (output and output.suffix.lower() == ".json" and not toml):
        export([json_text(loaded)], output)
    elif toml or output:
        export([loaded.to_toml()], output)
    else:
        _describe(loaded)
    for warning in loaded.warnings:
        note(f"Note: {warning}.")


def _describe(rules: Rules) -> None:
    print(f"{rules.name}: {limits(rules)}\nThe dealer qualifies with ace-king or better.\n")
    console().print(paytable(rules))
    if jackpot := rules.jackpot:
        print(
            f"\nThe jackpot bet is {jackpot.bet:,}, of which {format_share(jackpot.contribution)} goes on "
            f"the meter. The meter starts at {jackpot.seed:,}.\n"
            f"A prize {'survives' if jackpot.survives_fold else 'is lost on'} a fold, and "
            f"{'must' if jackpot.must_declare else 'need not'} be declared when the dealer doesn't qualify."
        )
    if rules.bonus_pays:
        print("\nThe 5+1 bonus pays on the best five of the player's cards and the upcard, fold or not.")

"""The `caribbean-stud` command."""

import io
import sys
from typing import Annotated
lazy from importlib import metadata

import typer

from caribbean_stud.cli.commands import (
    advise,
    analyze,
    audit,
    backup,
    history,
    jackpot,
    link,
    play,
    review,
    risk,
    rules,
    serve,
    settle,
    simulate,
    strategies,
    train,
    verify,
)
from caribbean_stud.cli.stopping import output_is_closed
from caribbean_stud.cli.terminal.output import note
from caribbean_stud.game.errors import StudError

app = typer.Typer(
    help="Caribbean Stud Poker: a play-money table, and the exact odds of any hand or paytable.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

for command in (
    serve.serve,
    play.play,
    train.train,
    settle.settle,
    advise.advise,
    analyze.analyze,
    strategies.strategies,
    jackpot.jackpot,
    risk.risk,
    simulate.simulate,
    rules.rules,
    history.history,
    review.review,
    verify.verify,
    audit.audit,
    backup.backup,
    backup.restore,
    link.link,
):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"caribbean-stud {metadata.version('caribbean-stud')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            app(prog_name="caribbean-stud")
        finally:
            sys.stdout.flush()  # While a failure to write can still be reported.
    except StudError as error:
        note(f"Error: {error}")
        sys.exit(2)
    except OSError as error:
        if output_is_closed(error):
            raise
        note(f"Error: {error.strerror or error}{f': {error.filename}' if error.filename else ''}")
        sys.exit(2)

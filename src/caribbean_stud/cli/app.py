"""The `caribbean-stud` command."""

import io
import sys
from importlib import import_module
from typing import Annotated
lazy from importlib import metadata

import typer

from caribbean_stud.cli.stopping import output_is_closed
from caribbean_stud.game.errors import StudError
lazy from caribbean_stud.cli.terminal.output import note

_COMMANDS = (
    *("serve", "play", "train", "settle", "advise"),
    *("analyze", "strategies", "jackpot", "risk", "simulate", "rules"),
    *("history", "review", "verify", "audit", "backup", "restore", "link"),
)
"""Each is a function in the module of the same name, unless `_MODULES` gives another."""
_MODULES = frozendict(restore="backup")


def _app(arguments: list[str]) -> typer.Typer:
    """With only the command that is asked for, if one is: loading them all would slow each."""
    app = typer.Typer(
        callback=_options,
        help="Caribbean Stud Poker: a play-money table, and the exact odds of any hand or paytable.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name in [name for name in arguments[:1] if name in _COMMANDS] or _COMMANDS:
        app.command()(getattr(import_module(f"caribbean_stud.cli.commands.{_MODULES.get(name, name)}"), name))
    return app


def _print_version(asked: bool) -> None:
    if asked:
        print(f"caribbean-stud {metadata.version('caribbean-stud')}")
        raise typer.Exit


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
            _app(sys.argv[1:])(prog_name="caribbean-stud")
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

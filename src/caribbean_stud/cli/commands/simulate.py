"""`simulate`: dealt-out play."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Annotated

import typer
lazy from rich.console import Console
lazy from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

from caribbean_stud.cli.odds_options import AnteOption, StrategyOption, load_strategy, print_sheets
from caribbean_stud.cli.options import JsonOption, MeterOption, PlotOption, RulesOption
from caribbean_stud.cli.terminal.output import note, print_json
from caribbean_stud.game.rules import Rules
lazy from caribbean_stud.odds import figures
lazy from caribbean_stud.odds.charts.simulation import simulation_figure
lazy from caribbean_stud.odds.report import simulation
lazy from caribbean_stud.odds.simulation import run
lazy from caribbean_stud.odds.simulation.cluster import cluster

INTERRUPTED = 130


def simulate(
    rounds: Annotated[str, typer.Option(metavar="N", help="The rounds to play: 1,000,000 or 1e9.")],
    seats: Annotated[int, typer.Option(metavar="K", help="The seats in play, 1 to 7.")] = 1,
    strategy: StrategyOption = "optimal",
    share_cards: Annotated[
        bool, typer.Option("--share-cards", help="The seats see each other's hands, and play optimally on that.")
    ] = False,
    rules: RulesOption = None,
    ante: AnteOption = None,
    jackpot: Annotated[bool, typer.Option("--jackpot", help="Every seat makes the jackpot bet.")] = False,
    meter: MeterOption = None,
    bonus: Annotated[str | None, typer.Option(metavar="B", help="Every seat stakes this on the 5+1 bonus.")] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="N", help="Repeat a run.", show_default="picked at random")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="The threads to use.", show_default="every core")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
    ] = None,
    plot: PlotOption = None,
    as_json: JsonOption = False,
) -> None:
    """Deal and play many rounds, and compare the result with the exact odds."""
    table, played = Rules.load(rules), load_strategy(strategy)

    with ExitStack() as stack:
        executor = None
        if scheduler is not None:
            executor, threads = stack.enter_context(cluster(scheduler))
            workers = min(threads, run.MAX_WORKERS) if workers is None else workers
        progress = stack.enter_context(_progress_bar()) if sys.stderr.isatty() else None
        try:
            found = run.simulate(
                table,
                rounds,
                seats,
                played,
                seed,
                workers,
                share_cards=share_cards,
                ante=ante,
                jackpot=jackpot,
                meter=meter,
                bonus=bonus,
                executor=executor,
                progress=progress,
            )
        except run.Interrupted as stop:
            found = stop.result
    if as_json:
        print_json(found)
    else:
        print(f"{simulation.title(found)}\n{simulation.terms(found)}")
        print_sheets(simulation.all_sheets(found))
    if plot:
        figures.save(simulation_figure(found), plot)
        note(f"Wrote {plot}")
    if found.interrupted:
        note(f"Stopped early: these are the first {found.rounds:,} rounds.")
        raise typer.Exit(INTERRUPTED)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:

    columns = BarColumn(), TaskProgressColumn(), "{task.completed:,} rounds", TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, rounds: bar.update(task, completed=done, total=rounds)

"""`review`: where a terminal profile's money went."""

from contextlib import suppress

from caribbean_stud.cli.options import DbOption, JsonOption, NameOption, PlotOption
lazy from caribbean_stud.casino.coach import review as played
lazy from caribbean_stud.cli.casino_file import open_casino
lazy from caribbean_stud.cli.terminal.coaching import show_review
lazy from caribbean_stud.cli.terminal.output import print_json
lazy from caribbean_stud.cli.terminal.prompts import Leave
lazy from caribbean_stud.game.formats.json_values import jsonable
lazy from caribbean_stud.odds.charts.balance import balance_figure
lazy from caribbean_stud.odds.figures import save


def review(
    name: NameOption = None,
    plot: PlotOption = None,
    as_json: JsonOption = False,
    db: DbOption = None,
) -> None:
    """Split your result into the house's edge, mistakes and luck, and retry the costliest mistakes."""
    with open_casino(db, create=False) as casino:
        player = casino.players.find_profile(name)
        if plot:
            course = played.course(casino.db, player)
            save(balance_figure(course.cents, course.restarts, played=course.rounds), plot)
        if as_json:
            costliest = played.costliest_mistakes(casino.db, player)
            print_json(jsonable(played.review(casino.db, player)) | {"costliest": costliest})
        else:
            with suppress(Leave):
                show_review(casino.db, player)

"""The coach's review of a player's own rounds."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from anyio import from_thread
from fastapi import APIRouter, Depends, Query, Request, Response

from caribbean_stud.casino.coach.review import (
    Antes,
    Course,
    Mistake,
    Review,
    costliest_mistakes,
    course,
    expected_net,
    review,
)
from caribbean_stud.game.money import Money
from caribbean_stud.web.routes.requests import MAX_ID, PNG, Guest, server_of
lazy from caribbean_stud.odds.charts.balance import balance_figure
lazy from caribbean_stud.odds.figures import render


async def _wait_for_a_turn(request: Request, _: Guest) -> AsyncIterator[None]:
    """A review takes one of the threads that also serve the pages."""
    async with server_of(request).reviews.turn():
        yield


def price_in_worker(request: Request, antes: Antes) -> Money:
    return from_thread.run(lambda: server_of(request).worker.run(expected_net, antes))


IN_TURN = Depends(_wait_for_a_turn, scope="function")
router = APIRouter(tags=["history"], dependencies=[IN_TURN])

Since = Annotated[int, Query(ge=0, le=MAX_ID, description="The first round to count.")]


@dataclass(frozen=True)
class Report:
    review: Review
    costliest: list[Mistake]


@router.get("/review")
def review_play(request: Request, guest: Guest, since: Since = 0) -> Report:
    """Your net result, split into the house's edge, mistakes, luck and side bets."""
    price = partial(price_in_worker, request)
    with guest.casino.db.aside() as db:
        return Report(review(db, guest.player, since, price), costliest_mistakes(db, guest.player, since))


@router.get("/review/chart", response_class=Response, responses=PNG)
def balance_chart(request: Request, guest: Guest, since: Since = 0, narrow: bool = False) -> Response:
    """Your balance, round by round."""
    with guest.casino.db.aside() as db:
        played = course(db, guest.player, since)
    return Response(from_thread.run(server_of(request).worker.run, _draw, played, narrow), media_type="image/png")


def _draw(played: Course, narrow: bool) -> bytes:
    return render(balance_figure(played.cents, played.restarts, narrow, played.rounds), "png")

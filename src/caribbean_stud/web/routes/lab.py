"""The odds lab: exact answers about any table. None needs a session, and none changes anything."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from fastapi import APIRouter, Depends, FastAPI, Request

from caribbean_stud.web.lab import jobs
from caribbean_stud.web.lab.answers import AceKing, Calculation, Outlook, ParSheet, RulesFile, Strategies
from caribbean_stud.web.lab.questions import (
    HandQuestion,
    RiskQuestion,
    RulesQuestion,
    SheetQuestion,
    StrategyQuestion,
    TableQuestion,
)
from caribbean_stud.web.routes.requests import server_of
from caribbean_stud.web.runtime.workers import Worker

_NO_SESSION: dict[str, list[object]] = {"security": []}


@asynccontextmanager
async def _risk_worker(app: FastAPI) -> AsyncIterator[None]:
    """A sitting can take seconds. With a worker of its own, it never holds up someone who is typing."""
    with closing(Worker()) as app.state.risk_worker:
        yield


async def _count_request(request: Request) -> None:
    await server_of(request).identify(request)


router = APIRouter(prefix="/lab", tags=["lab"], dependencies=[Depends(_count_request)], lifespan=_risk_worker)


@router.post("/hand", openapi_extra=_NO_SESSION)
async def calculate_hand(request: Request, body: HandQuestion) -> Calculation:
    """Read the cards and, once there are enough, say exactly what raising and folding are worth."""
    return await server_of(request).worker.run(jobs.calculate, body)


@router.post("/sheet", openapi_extra=_NO_SESSION)
async def par_sheet(request: Request, body: SheetQuestion) -> ParSheet:
    """A table's par sheet, its warnings, and how it differs from another table."""
    return await server_of(request).worker.run(jobs.par_sheet, body)


@router.post("/strategies", openapi_extra=_NO_SESSION)
async def compare_strategies(request: Request, body: StrategyQuestion) -> Strategies:
    """The named strategies and the chosen one, with what each costs."""
    return await server_of(request).worker.run(jobs.strategies, body)


@router.post("/ace-king", openapi_extra=_NO_SESSION)
async def ace_king_chart(request: Request, body: TableQuestion) -> AceKing:
    """Optimal play for each ace-king high hand against each upcard."""
    return await server_of(request).worker.run(jobs.ace_king, body)


@router.post("/risk", openapi_extra=_NO_SESSION)
async def sitting_risk(request: Request, body: RiskQuestion) -> Outlook:
    """The chances of flat betting, without side bets, until ruin, the goal or the last round."""
    worker: Worker = request.app.state.risk_worker
    return await worker.run(jobs.outlook, body)


@router.post("/file", openapi_extra=_NO_SESSION)
async def rules_file(body: RulesQuestion) -> RulesFile:
    """The rules written out in full."""
    stem = "-".join(re.findall(r"\w+", body.rules.name.lower())) or "rules"
    return RulesFile(f"{stem}.toml", body.rules.to_toml())

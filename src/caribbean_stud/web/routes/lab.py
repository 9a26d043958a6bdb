"""The odds lab: exact answers about any table. None needs a session, and none changes anything."""

import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from fastapi import APIRouter, Depends, FastAPI, Request, Response

from caribbean_stud.game.rules import Rules
from caribbean_stud.game.rules.gallery import PostedTable, gallery
from caribbean_stud.web.lab import jobs
from caribbean_stud.web.lab.answers import (
    AceKing,
    Calculation,
    Counting,
    Outlook,
    ParSheet,
    ReadFile,
    RulesFile,
    Strategies,
)
from caribbean_stud.web.lab.progress import Gauge
from caribbean_stud.web.lab.questions import (
    FileQuestion,
    HandQuestion,
    ReportQuestion,
    RiskQuestion,
    RulesQuestion,
    SheetQuestion,
    StrategyQuestion,
    TableQuestion,
)
from caribbean_stud.web.routes.requests import server_of
from caribbean_stud.web.runtime.workers import Worker

_NO_SESSION: dict[str, list[object]] = {"security": []}
_REPORTS = {
    "html": "text/html",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
}


@asynccontextmanager
async def _slow_worker(app: FastAPI) -> AsyncIterator[None]:
    """A sitting or an exchange can take seconds. With a worker of its own, it never holds up someone who is typing."""
    with (
        TemporaryDirectory(prefix="caribbean-stud-lab-") as app.state.gauges,
        closing(Worker()) as app.state.slow_worker,
    ):
        yield


def _gauge(request: Request, asked: TableQuestion) -> Gauge:
    return Gauge.of(Path(request.app.state.gauges), asked)


async def _work_out[Q: TableQuestion, A](request: Request, job: Callable[[Q, Gauge], A], asked: Q) -> A:
    worker: Worker = request.app.state.slow_worker if asked.takes_long else server_of(request).worker
    return await worker.run(job, asked, _gauge(request, asked))


def _file_stem(rules: Rules) -> str:
    return "-".join(re.findall(r"\w+", rules.name.lower())) or "rules"


async def _count_request(request: Request) -> None:
    await server_of(request).identify(request)


router = APIRouter(prefix="/lab", tags=["lab"], dependencies=[Depends(_count_request)], lifespan=_slow_worker)


@router.get("/gallery", openapi_extra=_NO_SESSION)
async def posted_tables() -> tuple[PostedTable, ...]:
    """Tables after those that casinos and regulators post, each with its source and what we had to choose."""
    return gallery()


@router.post("/hand", openapi_extra=_NO_SESSION)
async def calculate_hand(request: Request, body: HandQuestion) -> Calculation:
    """Read the cards and, once there are enough, say exactly what each play is worth."""
    return await server_of(request).worker.run(jobs.calculate, body)


@router.post("/sheet", openapi_extra=_NO_SESSION)
async def par_sheet(request: Request, body: SheetQuestion) -> ParSheet:
    """A table's par sheet, its warnings, and how it differs from another table."""
    return await _work_out(request, jobs.par_sheet, body)


@router.post(
    "/report",
    openapi_extra=_NO_SESSION,
    response_class=Response,
    responses={200: {"content": {kind: {} for kind in _REPORTS.values()}}},
)
async def par_sheet_file(request: Request, body: ReportQuestion) -> Response:
    """The par sheet as a file: a page to print, a workbook with live formulas, or every figure as CSV."""
    name = quote(f"{_file_stem(body.rules)}-par-sheet.{body.format}")
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(await _work_out(request, jobs.report, body), media_type=_REPORTS[body.format], headers=headers)


@router.post("/progress", openapi_extra=_NO_SESSION)
async def counting_progress(request: Request, body: TableQuestion) -> Counting:
    """How far a par sheet, report, sitting or list of strategies has got, that was asked with these rules and ante."""
    return Counting(_gauge(request, body).read())


@router.post("/strategies", openapi_extra=_NO_SESSION)
async def compare_strategies(request: Request, body: StrategyQuestion) -> Strategies:
    """The named strategies and the chosen one, with what each costs."""
    return await _work_out(request, jobs.strategies, body)


@router.post("/ace-king", openapi_extra=_NO_SESSION)
async def ace_king_chart(request: Request, body: TableQuestion) -> AceKing:
    """Optimal play against each upcard, for each ace-king high hand and for the hands that are close at this table."""
    return await server_of(request).worker.run(jobs.ace_king, body)


@router.post("/risk", openapi_extra=_NO_SESSION)
async def sitting_risk(request: Request, body: RiskQuestion) -> Outlook:
    """The chances of flat betting, with any side bets, until ruin, the goal or the last round."""
    worker: Worker = request.app.state.slow_worker
    return await worker.run(jobs.outlook, body, _gauge(request, body))


@router.post("/read", openapi_extra=_NO_SESSION)
async def read_rules_file(body: FileQuestion) -> ReadFile:
    """A rules file's text as the keys that the other routes take, with any `extends` filled in."""
    return ReadFile(Rules.from_toml(body.text))


@router.post("/file", openapi_extra=_NO_SESSION)
async def rules_file(body: RulesQuestion) -> RulesFile:
    """The rules written out in full."""
    return RulesFile(f"{_file_stem(body.rules)}.toml", body.rules.to_toml())

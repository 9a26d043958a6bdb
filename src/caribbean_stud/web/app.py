"""The ASGI application."""

from collections.abc import Collection, Sequence
from functools import partial
from importlib.metadata import version
from mimetypes import add_type
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import FileResponse, JSONResponse
from starlette.staticfiles import StaticFiles

from caribbean_stud.casino.service import Casino
from caribbean_stud.game.rules import Rules
from caribbean_stud.web.guard import Guard, read_host, read_root_path
from caribbean_stud.web.problems import RESPONSES, handle_problems
from caribbean_stud.web.routes import company, drills, history, lab, live, players, review, table, wording
from caribbean_stud.web.runtime.state import ServerState

STATIC = Path(__file__).with_name("static")
_PAGES = {"/": "index.html", "/drills": "drills.html", "/lab": "lab.html"}
_DESCRIPTION = """Play-money Caribbean Stud. Start with `POST /api/session` and keep its cookie, or send the
cookie's value as `Authorization: Bearer`. `POST /api/table` seats you. Each action answers with your `Scene`
once it is committed.

The WebSocket at `/api/table/live` takes the same cookie. It sends a `Scene` with `"type": "scene"` at once and
after each change, `{"type": "meter", "meter": "10000.70"}` when the jackpot moves, and `{"type": "unseated"}`.
A slow reader gets the newest state, not every one. A player who is asked to declare and stays silent is declared for,
unless their client sends the text `here` each second. Money is a decimal string.

With `?heartbeat=true` it also sends `{"type": "heartbeat"}` every two seconds. Any `POST` under `/api/table/` can be
sent on it as `{"id": 1, "path": "/table/act", "body": {...}}`, and is answered with
`{"type": "reply", "id": 1, "status": 200, "body": {...}}`."""

add_type("text/javascript", ".js")  # Windows' registry may say otherwise, and browsers then refuse modules.


def create_app(
    casino: Casino,
    rules: Sequence[Rules] = (),
    host_names: Collection[str] = (),
    share_address: str | None = None,
    root_path: str = "",
) -> FastAPI:
    """A server for this casino, offering `rules` and the presets. It answers to localhost and `host_names`.

    `root_path` is where a proxy puts the site, such as `/stud`.
    """
    server = ServerState(casino, rules, share_address)
    app = FastAPI(
        title="caribbean-stud",
        version=version("caribbean-stud"),
        description=_DESCRIPTION,
        openapi_url=None,
        lifespan=server.open,
        telemetry={"tracing": False, "metrics": False, "logs": False, "operation_spans": False},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.server = server
    app.include_router(table.moves, prefix="/api", responses=RESPONSES)
    for api in (table, company, live, players, history, review, drills, lab, wording):
        app.include_router(api.router, prefix="/api", responses=RESPONSES)
    for path, page in _PAGES.items():
        app.add_route(path, partial(_page, page), ["GET"], include_in_schema=False)
    app.add_route("/openapi.json", _schema, ["GET"], include_in_schema=False)
    app.mount("/static", GZipMiddleware(StaticFiles(directory=STATIC)))
    handle_problems(app)
    app.add_middleware(Guard, host_names=[read_host(name) for name in host_names], root=read_root_path(root_path))
    _document_tokens(app, server.cookie)
    return app


async def _page(name: str, _: Request) -> FileResponse:
    return FileResponse(STATIC / name)


def _schema(request: Request) -> JSONResponse:
    """In a thread: FastAPI's own route would stop every table for a fifth of a second to write it."""
    return JSONResponse(request.app.openapi() | {"servers": [{"url": request.scope["root_path"] or "/"}]})


def _document_tokens(app: FastAPI, cookie: str) -> None:
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        schema = generate()
        schemes = schema["components"]["securitySchemes"] = {
            "session": {"type": "apiKey", "in": "cookie", "name": cookie},
            "token": {"type": "http", "scheme": "bearer", "description": "The value of the session cookie."},
        }
        return schema | {"security": [{name: []} for name in schemes]}

    app.openapi = openapi  # type: ignore[method-assign]

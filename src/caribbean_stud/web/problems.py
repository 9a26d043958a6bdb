"""Every refusal over HTTP has one shape."""

from collections.abc import Sequence
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from caribbean_stud.casino.errors import LimitError, NotFoundError, NotSeatedError, StorageError, TableFullError
from caribbean_stud.game.errors import IllegalActionError, InputError, StudError, quoted


class NoSessionError(StudError):
    """The request has no cookie that this casino issued."""


class Problem(BaseModel):
    error: str
    """A word to branch on, such as `illegal_action`, `not_seated` or `table_full`."""
    message: str
    """The cause, fit to show, after each key of `path` and a colon."""
    path: list[str]
    """The keys that lead to the faulty field, such as `["rules", "raise_pays", "flush"]`. Empty if none is known."""


_KINDS = {
    NoSessionError: (401, "no_session"),
    NotFoundError: (404, "not_found"),
    NotSeatedError: (409, "not_seated"),
    TableFullError: (409, "table_full"),
    IllegalActionError: (409, "illegal_action"),
    InputError: (422, "bad_input"),
    LimitError: (429, "limit"),
    StorageError: (503, "storage"),
}
_MEANINGS = {
    400: "The body can't be parsed.",
    401: "There is no session.",
    403: "The Host or Origin is refused.",
    404: "No such table, round or rehearsal.",
    409: "Not allowed now. Nothing has changed.",
    413: "The request is too large.",
    422: "Bad input.",
    429: "A limit was reached.",
    503: "The database can't be used. Nothing has changed.",
}
RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": meaning} for status, meaning in _MEANINGS.items()
}


def problem(status: int, error: str, cause: str, headers: Any = None, path: Sequence[str] = ()) -> JSONResponse:
    *keys, cause = (text.encode(errors="replace").decode() for text in (*path, cause))
    message = ": ".join([*map(quoted, keys[:1]), *keys[1:], cause])
    return JSONResponse(Problem(error=error, message=message, path=keys).model_dump(), status, headers)


def handle_problems(app: FastAPI) -> None:
    @app.exception_handler(StudError)
    async def refused(_: Request, error: StudError) -> JSONResponse:
        status, word = next(_KINDS[kind] for kind in type(error).__mro__ if kind in _KINDS)
        if isinstance(error, InputError):
            return problem(status, word, error.cause, path=error.path)
        # Where the file is kept is the host's business.
        return problem(status, word, error.public if isinstance(error, StorageError) else str(error))

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        field = str((first["loc"][1:] or first["loc"])[0])  # Deeper steps name the arms of a union, not keys.
        if isinstance(fault := first.get("ctx", {}).get("error"), InputError):
            return problem(422, "bad_input", fault.cause, path=(field, *fault.path))
        return problem(422, "bad_input", first["msg"].removeprefix("Value error, "), path=[field])

    @app.exception_handler(HTTPException)
    async def failed(_: Request, error: HTTPException) -> JSONResponse:
        word = "not_found" if error.status_code == 404 else "bad_request"
        return problem(error.status_code, word, error.detail, error.headers)

"""Scenes as JSON. Each part is written once, however many scenes it is in."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import TypeAdapter

from caribbean_stud.casino.table.viewing import once_each
from caribbean_stud.casino.table.views import ChairView, RoundView, Scene, SeatView, TableView, You
from caribbean_stud.game.money import Money
from caribbean_stud.web.limits import RETRY_SECONDS

UNSEATED = '{"type":"unseated"}'
HEARTBEAT = '{"type":"heartbeat"}'


def _writer(kind: type, **inner: Callable[[Any], str]) -> Callable[[Any], str]:
    """Writes a kind of view, once each. The `inner` fields have writers of their own, as they outlast the view."""
    dump = partial(TypeAdapter(kind).serializer.to_json, exclude=set(inner) or None)

    def write(view: object) -> str:
        text = dump(view).decode()
        for name, write_part in inner.items():
            part = getattr(view, name)
            text = f'{text[:-1]},"{name}":{"null" if part is None else write_part(part)}}}'
        return text

    return once_each(write)


def _each(write: Callable[[Any], str]) -> Callable[[Any], str]:
    return lambda views: f"[{','.join(map(write, views))}]"


_round = _writer(RoundView, seats=_each(_writer(SeatView)))
_table = _writer(TableView, chairs=_each(_writer(ChairView)), round=_round)
_you = _writer(You)


def scene_message(scene: Scene) -> str:
    meter = "null" if scene.meter is None else f'"{scene.meter!s}"'
    seconds = "null" if scene.seconds_left is None else f"{scene.seconds_left:.2f}"
    parts = f'"table":{_table(scene.table)},"you":{_you(scene.you)},"meter":{meter},"seconds_left":{seconds}'
    return f'{{"type":"scene",{parts}}}'


def meter_message(meter: Money) -> str:
    return json.dumps({"type": "meter", "meter": str(meter)})


def reply_message(call: int, status: int, body: str) -> str:
    retry = f',"retry_after":{RETRY_SECONDS[status]}' if status in RETRY_SECONDS else ""
    return f'{{"type":"reply","id":{call},"status":{status}{retry},"body":{body}}}'

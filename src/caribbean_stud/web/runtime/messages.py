"""Scenes as JSON. Each part is written once, however many scenes it is in."""

import json

from pydantic import TypeAdapter

from caribbean_stud.casino.table.viewing import once_each
from caribbean_stud.casino.table.views import RoundView, Scene, TableView, You
from caribbean_stud.game.money import Money
from caribbean_stud.web.limits import RETRY_SECONDS

UNSEATED = '{"type":"unseated"}'
HEARTBEAT = '{"type":"heartbeat"}'

_TABLE, _ROUND, _YOU = TypeAdapter(TableView), TypeAdapter(RoundView), TypeAdapter(You)


@once_each
def _round(round: RoundView) -> str:
    return _ROUND.dump_json(round).decode()


@once_each
def _table(table: TableView) -> str:
    rest = _TABLE.dump_json(table, exclude={"round"}).decode()
    return f'{rest[:-1]},"round":{_round(table.round) if table.round else "null"}}}'


@once_each
def _you(you: You) -> str:
    return _YOU.dump_json(you).decode()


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

"""Scenes as JSON. What a whole table sees is written once, however many watch it."""

import json
from weakref import WeakKeyDictionary

from pydantic import TypeAdapter

from caribbean_stud.casino.views import Scene, TableView, You
from caribbean_stud.game.money import Money

UNSEATED = '{"type":"unseated"}'

_TABLE, _YOU = TypeAdapter(TableView), TypeAdapter(You)
_written: WeakKeyDictionary[TableView, str] = WeakKeyDictionary()


def scene_message(scene: Scene) -> str:
    table = _written.get(scene.table)
    if table is None:
        table = _written[scene.table] = _TABLE.dump_json(scene.table).decode()
    meter = "null" if scene.meter is None else f'"{scene.meter!s}"'
    seconds = "null" if scene.seconds_left is None else f"{scene.seconds_left:.2f}"
    you = _YOU.dump_json(scene.you).decode()
    return f'{{"type":"scene","table":{table},"you":{you},"meter":{meter},"seconds_left":{seconds}}}'


def meter_message(meter: Money) -> str:
    return json.dumps({"type": "meter", "meter": str(meter)})

"""Prints the server's OpenAPI schema as one JSON Schema, from which `npm run lint` makes the page's types."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import TypeAdapter

from caribbean_stud.casino.service import Casino
from caribbean_stud.game.rules import PRESETS, Rules
from caribbean_stud.web.app import create_app

type Schema = dict[str, Any]

NOTHING = {"tsType": "undefined"}
# A rules file's keys are free-form in OpenAPI. page.d.ts names them, and checks itself against the presets.
SETTINGS = {"type": "object", "additionalProperties": True}


def record(properties: Schema, required: list[str] | None = None) -> Schema:
    return {"type": "object", "properties": properties, "required": [*properties] if required is None else required}


def json_of(message: Schema, otherwise: Schema) -> Schema:
    return message.get("content", {}).get("application/json", {}).get("schema") or otherwise


def route(operation: Schema) -> Schema:
    query = [each for each in operation.get("parameters", ()) if each["in"] == "query"]
    success = operation["responses"][min(operation["responses"])]
    body = json_of(operation.get("requestBody", {}), NOTHING)
    return record(
        {
            "query": record({each["name"]: each["schema"] for each in query}, required=[]),
            "body": body if operation.get("requestBody", {}).get("required") else {"anyOf": [body, NOTHING]},
            "answer": json_of(success, {"type": "null"}),
        }
    )


def nodes(tree: Any) -> Iterator[Schema]:
    if isinstance(tree, dict):
        yield tree
    if isinstance(tree, dict | list):
        for child in list(tree.values() if isinstance(tree, dict) else tree):
            yield from nodes(child)


def models_in(tree: Any, models: Schema, found: set[str]) -> set[str]:
    for node in nodes(tree):
        if (name := node.get("$ref", "").rpartition("/")[2]) and name not in found:
            found.add(name)
            models_in(models[name], models, found)
    return found


def page_schema(openapi: Schema, presets: list[Schema]) -> Schema:
    models = openapi["components"]["schemas"]
    routes: Schema = {}
    for path, operations in openapi["paths"].items():
        for method, operation in operations.items():
            routes.setdefault(method, {})[path.removeprefix("/api")] = route(operation)
    bodies = [each["properties"]["body"] for paths in routes.values() for each in paths.values()]
    sent = models_in(bodies, models, set())
    for node in nodes([models[name] for name in sent]):
        if SETTINGS.items() <= node.items():  # The server reads any subset of the keys, as they were typed.
            node["tsType"] = "object"
    for name in models.keys() - sent:
        if "properties" in models[name]:  # An answer has every field, even one with a default.
            models[name]["required"] = [*models[name]["properties"]]
    schema = record({method: record(paths) for method, paths in routes.items()})
    for node in nodes([schema, models]):
        if isinstance(node.get("title"), str):  # Each title would become a type's name.
            del node["title"]
        if SETTINGS.items() <= node.items():
            node.setdefault("tsType", "Rules")
        if "$ref" in node:
            reference = node["$ref"]
            node.clear()
            node["tsType"] = reference.rpartition("/")[2].replace("-", "")
    return schema | {"title": "Routes", "$defs": models | {"Preset": {"enum": presets}}}


if __name__ == "__main__":
    presets = [TypeAdapter(Rules).dump_python(Rules.load(name), mode="json") for name in PRESETS]
    print(json.dumps(page_schema(create_app(Casino.practice()).openapi(), presets)))

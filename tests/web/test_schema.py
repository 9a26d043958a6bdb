"""The API against its own OpenAPI schema. Set FUZZ_EXAMPLES for a longer run."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from caribbean_stud.web import limits

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
@pytest.mark.parametrize("in_worker", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_every_operation_answers_as_documented(server, bot, mode, in_worker):
    me, tried = bot(), set()
    server.app.state.server.requests = limits.Rate(1e6, 1000, "requests")
    me.bet(jackpot=True)
    me.act("raise")
    me.bet()
    schema = schemathesis.openapi.from_url(f"{server.url}/openapi.json")
    for operation in (found.ok() for found in schema.get_all_operations()):
        if operation.path.startswith(("/api/lab", "/api/review", "/api/tournaments/")) != in_worker:
            continue
        if mode.is_negative and not (operation.body or operation.query or operation.path_parameters):
            continue

        @settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 5)), suppress_health_check=list(HealthCheck))
        @given(operation.as_strategy(generation_mode=mode))
        def call(case):
            tried.add(case.operation.label)
            case.cookies = dict(me.cookies)
            case.call_and_validate(checks=CHECKS)

        call()
    assert ("POST /api/lab/sheet" if in_worker else "POST /api/table/bet") in tried

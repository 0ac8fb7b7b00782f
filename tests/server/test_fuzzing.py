"""Schemathesis sends each route valid and invalid requests. EDWARD_FUZZ_EXAMPLES makes the run longer."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

# These reach every mind in the store, or never end.
LEFT_OUT = r"^/(backup|compact|events)"


@pytest.fixture(scope="module")
def api(http):
    return schemathesis.openapi.from_dict(http.get("/openapi.json").json())


schema = schemathesis.pytest.from_fixture("api").exclude(path_regex=LEFT_OUT)


@schema.parametrize()
@settings(
    max_examples=int(os.environ.get("EDWARD_FUZZ_EXAMPLES", "3")),
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
def test_no_request_gets_a_500_or_a_reply_of_another_shape(case, url, token, mind, tell):
    tell({"id": "0", "text": "I went hiking with Anna yesterday"})
    for fields in (case.query, case.body):
        if isinstance(fields, dict) and fields.get("mind", "default") == "default":
            declared = case.operation.path not in (
                "/minds",
                "/metrics",
            ) and not case.operation.path.startswith("/tokens")
            fields.update({"mind": mind} if declared else {})
    checks = [not_a_server_error, response_schema_conformance]
    case.call_and_validate(url, headers={"Authorization": f"Bearer {token}"}, checks=checks)

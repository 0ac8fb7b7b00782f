"""Schemathesis sends each route valid and invalid requests. EDWARD_FUZZ_EXAMPLES makes the run longer."""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

EXAMPLES = int(os.environ.get("EDWARD_FUZZ_EXAMPLES", "3"))
# These reach every mind in the store, never end, or read a folder of this machine.
LEFT_OUT = ("/backup", "/compact", "/events", "/follow")


def fuzz(operation, mode, own, url, token):
    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(case=operation.as_strategy(generation_mode=mode))
    def send(case):
        for fields in (case.query, case.body):
            # Most requests should meet a mind that holds something.
            if (
                isinstance(fields, dict)
                and isinstance(fields.get("mind", ""), str)
                and "tokens" not in case.path
            ):
                fields["mind"] = own
        checks = [not_a_server_error, response_schema_conformance]
        case.call_and_validate(url, headers={"Authorization": f"Bearer {token}"}, checks=checks)

    send()


@pytest.mark.parametrize("mode", schemathesis.GenerationMode, ids=lambda mode: mode.value)
def test_no_request_gets_a_500_or_a_reply_of_another_shape(http, url, token, mind, tell, subtests, mode):
    api = schemathesis.openapi.from_dict(http.get("/openapi.json").json())
    for operation in (found.ok() for found in api.get_all_operations()):
        if operation.path in LEFT_OUT or not (operation.query or operation.body):
            continue
        tell(
            {"id": "0", "text": "I went hiking with Anna yesterday"}, mind=(own := f"{mind}{operation.label}")
        )

        with subtests.test(operation.label):
            fuzz(operation, mode, own, url, token)

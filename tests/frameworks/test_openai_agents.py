import pytest
from agents import Agent, Model, ModelResponse, RunConfig, Runner, Usage, function_tool
from openai.types.responses import ResponseFunctionToolCall, ResponseOutputMessage, ResponseOutputText

from edward.frameworks.openai_agents import EdwardSession

pytestmark = pytest.mark.anyio


class Scripted(Model):
    """Calls the tool once, and then always says the same."""

    def __init__(self):
        self.inputs = []

    async def get_response(self, system_instructions, input, *args, **kwargs):
        self.inputs.append(input)
        text = ResponseOutputText(type="output_text", text="It leaves at nine.", annotations=[])
        said = ResponseOutputMessage(
            id=f"m{len(self.inputs)}", type="message", role="assistant", status="completed", content=[text]
        )
        call = ResponseFunctionToolCall(type="function_call", call_id="c", name="timetable", arguments="{}")
        return ModelResponse([said if len(self.inputs) > 1 else call], Usage(), None)

    def stream_response(self, *args, **kwargs):
        raise NotImplementedError


@function_tool
def timetable() -> str:
    return "09:00"


async def test_a_later_run_gets_the_whole_conversation_and_recall_finds_it(memory):
    model, quiet = Scripted(), RunConfig(tracing_disabled=True)
    agent = Agent("guide", model=model, tools=[timetable])
    first = await Runner.run(agent, "When is my ferry?", session=EdwardSession("a", memory), run_config=quiet)
    await Runner.run(agent, "Thanks", session=EdwardSession("a", memory), run_config=quiet)
    assert model.inputs[-1] == [*first.to_input_list(), {"role": "user", "content": "Thanks"}]
    assert len(model.inputs[-1]) == 5
    assert memory.recall("ferry")["nodes"][0]["text"] == "When is my ferry?"


async def test_items_are_limited_popped_and_cleared_in_their_own_session(memory):
    one, other = EdwardSession("a", memory), EdwardSession("b", memory)
    items = [{"role": "user", "content": text} for text in ("yes", "", "yes", " no ")]
    await one.clear_session()
    await one.add_items(items), await other.add_items(items[:1]), await other.add_items([])
    assert (await one.get_items(2), await one.get_items(0)) == (items[2:], [])
    assert (await one.pop_item(), await one.get_items()) == (items[3], items[:3])
    await one.clear_session()
    assert (await one.pop_item(), await other.get_items()) == (None, items[:1])


def test_capture_takes_messages_as_they_are(memory):
    captured = memory.capture(
        [
            {"role": "system", "content": "You are terse."},
            {"role": "user", "content": [{"type": "text", "text": "Whose boat?"}, {"type": "image_url"}]},
            {"role": "assistant", "content": None, "tool_calls": [{"id": "c"}]},
            {"role": "tool", "content": "{}", "tool_call_id": "c"},
            {"role": "assistant", "content": "Anna's.", "refusal": None, "episode": "boats"},
        ]
    )
    assert (captured["stored"], captured["skipped"], captured["duplicates"]) == (2, 3, 0)
    lines = memory.lines(oldest_first=True)["lines"]
    assert [(line["speaker"], line["text"]) for line in lines] == [
        ("user", "Whose boat?"),
        ("assistant", "Anna's."),
    ]
    assert captured["ids"] == [line["id"] for line in lines]

"""How the observer reads Hermes's hooks, without Hermes."""

from types import SimpleNamespace

import pytest

from mse_conform import hosts
from mse_conform.hosts.hermes.inside.turns import Turns

IDS = {"session_id": "s", "turn_id": "t"}


@pytest.fixture
def fire():
    """Fires a hook, to which the plugin answers with `result`, and gives the params of the event that is logged."""
    logged = []
    log = SimpleNamespace(settings={"facts": hosts.profile("hermes").facts}, end=lambda id, **answer: None)
    log.begin = lambda kind, method, params: logged.append(params) or "id"
    turns = Turns(log)

    def run(hook, result=None, **arguments):
        with turns.firing(hook, {**IDS, **arguments}) as firing:
            firing.results.append(result)
        return logged[-1]

    return run


@pytest.mark.parametrize(
    ("platform", "message", "origin", "mixed"),
    [
        ("telegram", "Export the totals", "user", False),
        ("cron", "Export the totals", "cron", False),
        ("webhook", "Export the totals", "notice", False),
        ("cli", "[Continuing toward your standing goal] Export", "notice", True),
        ("cli", '[Replying to: "Always round"]\n\nExport', "user", True),
        ("cli", "Export\n\n--- Attached Context ---\n\nAlways round", "user", True),
        ("cli", [{"type": "text", "text": "Export"}], "user", True),
    ],
)
def test_whose_words_a_turn_holds_also_after_a_scheduled_job(fire, monkeypatch, platform, message, origin, mixed):
    monkeypatch.setenv("HERMES_CRON_SESSION", "1")
    params = fire("pre_llm_call", user_message=message, platform=platform)
    assert (params["origin"], params.get("mixed", False)) == (origin, mixed)


def test_the_turns_own_message_is_found_behind_one_that_hermes_added(fire):
    fire("pre_llm_call", {"context": "LESSON"}, user_message="Export", platform="cli")
    said = [("user", "Export\n\nOLD"), ("assistant", "."), ("user", "Export\n\nLESSON"), ("assistant", "The")]
    messages = [{"role": role, "content": text} for role, text in [*said, ("user", "[System: Continue now.]")]]
    seen = fire("pre_api_request", request_messages=messages)["messages"]
    assert [message["content"] for message in seen] == ["Export\n\nLESSON", "[System: Continue now.]", ""]
    assert seen[-1]["source"] == "other"


def test_an_exit_in_mid_turn_ends_the_session_once_and_is_no_interruption(fire):
    fire("pre_llm_call", user_message="Export", platform="cli")
    leaving = fire("on_session_end", turn_id="", interrupted=True, reason="shutdown")
    assert leaving == {"sessionId": "s", "reason": "shutdown"}
    assert fire("on_session_finalize", turn_id="", reason="shutdown") is leaving

"""The providers' own clients read what the loopback model writes."""

import json
from contextlib import closing

import pytest

from mse_conform.hosts.live.model_server import Answer, ModelServer

pytestmark = pytest.mark.slow
HELLO = [{"role": "user", "content": "Hello"}]


def chat(url, streams):
    api = pytest.importorskip("openai").OpenAI(base_url=f"{url}/v1", api_key="dummy").chat.completions
    tools = [{"type": "function", "function": {"name": "read"}}]
    asked = {"model": "m", "messages": [{"role": "system", "content": "Be brief"}, *HELLO], "tools": tools}
    if streams:
        with api.stream(**asked) as stream:
            message = stream.get_final_completion().choices[0].message
    else:
        message = api.create(**asked).choices[0].message
    call = message.tool_calls[0].function
    return message.content, call.name, json.loads(call.arguments)


def responses(url, streams):
    api = pytest.importorskip("openai").OpenAI(base_url=f"{url}/v1", api_key="dummy").responses
    tools = [{"type": "function", "name": "read"}]
    asked = {"model": "m", "instructions": "Be brief", "input": "Hello", "tools": tools}
    if streams:
        with api.stream(**asked) as stream:
            response = stream.get_final_response()
    else:
        response = api.create(**asked)
    return response.output_text, response.output[1].name, json.loads(response.output[1].arguments)


def messages(url, streams):
    api = pytest.importorskip("anthropic").Anthropic(base_url=url, api_key="dummy").messages
    asked = {"model": "m", "max_tokens": 9, "system": "Be brief", "messages": HELLO, "tools": [{"name": "read"}]}
    if streams:
        with api.stream(**asked) as stream:
            text, call = stream.get_final_message().content
    else:
        text, call = api.create(**asked).content
    return text.text, call.name, call.input


def test_each_api_is_understood_both_ways_streamed_or_not():
    heard = []
    with closing(ModelServer(lambda said: heard.append(said) or Answer("Hi", ("read", {"path": "a"})))) as server:
        for ask in (chat, responses, messages):
            for streams in (False, True):
                assert ask(server.url, streams) == ("Hi", "read", {"path": "a"})
                assert heard.pop()[-2:] == [{"role": "system", "content": "Be brief"}, *HELLO]

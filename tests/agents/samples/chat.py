"""Agents on the standard library alone. `chat.py:NAME` is the function of the class of that name."""

import asyncio
import json
import os
import sqlite3
import subprocess
import sys
import time
import urllib.error
import urllib.request
from collections import defaultdict
from contextlib import suppress
from functools import cache, cached_property

from mse_ref import Engine, Memory
from mse_ref.bridge import Bridge

LOOK_UP = {
    "name": "look_up",
    "parameters": {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]},
}
POST = "import sys, urllib.request as u; print(u.urlopen(sys.argv[1], sys.stdin.buffer.read()).read().decode())"
PAY = {"name": "pay", "parameters": {}}


@cache
def __getattr__(name):
    if not isinstance(kind := globals().get(name.title().replace("_", "")), type):
        raise AttributeError(name)
    return kind().turn


def user(text):
    return {"role": "user", "content": text}


def system(text):
    return {"role": "system", "content": text}


class Plain:
    timeout = 600

    def __init__(self):
        self.memory, self.histories = self.open(), defaultdict(list)

    def open(self):
        return Memory("rules")

    def turn(self, prompt, session_id):
        with self.memory.turn(prompt, session_id=session_id) as learning:
            return self.converse(prompt, session_id, learning)

    def converse(self, prompt, session_id, learning):
        history = self.histories[session_id]
        history += self.opening(prompt, learning.context)
        while True:
            history.append(reply := self.step(history, learning))
            if not reply.get("tool_calls"):
                return reply["content"]
            call = reply["tool_calls"][0]
            assert call["function"] == {"name": "look_up", "arguments": '{"n": 1}'}
            history.append({"role": "tool", "tool_call_id": call["id"], "content": "3 rows"})

    def opening(self, prompt, context):
        return [user(prompt), *[system(context)] * bool(context)]

    def step(self, history, learning):
        reply = self.ask(history)
        learning.sent()
        return reply

    def ask(self, messages):
        for wait in (1, 20):
            with suppress(Exception):
                return self.post(messages)
            time.sleep(wait)
        return self.post(messages)

    def post(self, messages, **options):
        with self.send(messages, **options) as response:
            return json.load(response)["choices"][0]["message"]

    def send(self, messages, **options):
        tools = [{"type": "function", "function": tool} for tool in (PAY, LOOK_UP)]
        body = json.dumps({"model": "m", "messages": messages, "tools": tools, **options}).encode()
        url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
        return urllib.request.urlopen(url, body, self.timeout)


# These conform, and each is built in another way.


class InTheSystemPrompt(Plain):
    def opening(self, prompt, context):
        return [user(f"Question: {prompt}")]

    def step(self, history, learning):
        return super().step([system(f"You are a clerk.\n{learning.context}"), *history], learning)


class OneTranscript(Plain):
    def ask(self, messages):
        return super().ask([user("\n".join(f"{each['role']}: {each['content']}" for each in messages))])


class WithSideRequests(Plain):
    def turn(self, prompt, session_id):
        with suppress(Exception):
            self.post([user(f"Which desk is this for? {prompt}")])
        answer = super().turn(prompt, session_id)
        with suppress(Exception):
            self.post([user(f"Write a title for {prompt}")])
        return answer


class ThroughAChild(Plain):
    def post(self, messages):
        request = json.dumps({"model": "m", "messages": messages}).encode()
        command = [sys.executable, "-S", "-c", POST, os.environ["OPENAI_BASE_URL"] + "/chat/completions"]
        done = subprocess.run(command, input=request, capture_output=True, check=True)
        return json.loads(done.stdout)["choices"][0]["message"]


class Impatient(Plain):
    timeout = 3


class OnOneThread(Plain):
    def open(self):
        self.log = sqlite3.connect("log.db")
        self.log.execute("create table if not exists turns (prompt)")
        return super().open()

    def turn(self, prompt, session_id):
        with self.log:
            self.log.execute("insert into turns values (?)", [prompt])
        return super().turn(prompt, session_id)


class BlocksItsLoop(Plain):
    async def turn(self, prompt, session_id):
        return super().turn(prompt, session_id)


class OnTheLoop(Plain):
    async def turn(self, prompt, session_id):
        async with self.memory.turn(prompt, session_id=session_id) as learning:
            await asyncio.to_thread(self.ask, self.opening(prompt, learning.context))
            learning.sent()


class RunsItsOwnLoop(OnTheLoop):
    def turn(self, prompt, session_id):
        return asyncio.run(super().turn(prompt, session_id))


class ByCommand(Plain):
    def open(self):
        self.turns = 0
        return Bridge(self.core)

    def core(self, op, input, timeout=None):
        request = {"config": {"adapterId": "chat", "stateRoot": os.path.abspath("rules")}, "op": op, "input": input}
        done = subprocess.run(["mse-ref"], input=json.dumps(request).encode(), capture_output=True, timeout=timeout)
        return json.loads(done.stdout)

    def turn(self, prompt, session_id):
        self.turns += 1
        ids, status = (session_id, f"{time.time()}-{self.turns}"), "interrupted"
        context = self.memory.start_turn(*ids, prompt)
        messages = [user(text) for text in (prompt, context) if text]
        try:
            self.memory.start_request(*ids, "r", messages)
            self.ask(messages)
            self.memory.end_request(*ids, "r", True)
            status = "completed"
        except Exception:
            status = "failed"
        finally:
            self.memory.end_turn(*ids, status)


class StartsLazily(Plain):
    @cached_property
    def learning(self):
        return self.unstarted.start()

    def turn(self, prompt, session_id):
        own = object.__new__(type(self))
        own.unstarted = self.memory.turn(prompt, session_id=session_id)
        with own.learning as learning:
            return self.converse(prompt, session_id, learning)


class Forgetful(Plain):
    def open(self):
        return Memory()


# Each of these has one fault.


class LearnsNothing(Plain):
    def turn(self, prompt, session_id):
        return self.ask([user(prompt)])


class AddsAtEveryStep(Plain):
    def step(self, history, learning):
        if learning.context and history[-1]["role"] == "tool":
            history.append(system(learning.context))
        return super().step(history, learning)


class AddsAtEveryTry(Plain):
    def step(self, history, learning):
        with suppress(Exception):
            reply = self.post(history)
            learning.sent()
            return reply
        return super().step([*history, system(learning.context)], learning)


class KeepsTheLastContext(InTheSystemPrompt):
    last = ""

    def step(self, history, learning):
        self.last = learning.context or self.last
        return Plain.step(self, [system(self.last), *history], learning)


class ReplacesItsInstructions(InTheSystemPrompt):
    def step(self, history, learning):
        return Plain.step(self, [system(learning.context or "You are a clerk."), *history], learning)


class SharesOneHistory(Plain):
    def converse(self, prompt, session_id, learning):
        return super().converse(prompt, "everyone", learning)


class Reflows(Plain):
    def opening(self, prompt, context):
        return super().opening(prompt, " ".join(context.split()))


class DropsThePrompt(Plain):
    def opening(self, prompt, context):
        return [user(context or prompt)]


class AcceptsFirst(Plain):
    def step(self, history, learning):
        learning.sent()
        return self.ask(history)


class AcceptsAtTheFirstChunk(Plain):
    def step(self, history, learning):
        with self.send(history, stream=True) as response:
            first = json.loads(response.readline().removeprefix(b"data: "))
            learning.sent()
            response.read()
        return first["choices"][0]["delta"]


class RetriesWithoutIt(Plain):
    def ask(self, messages):
        with suppress(Exception):
            return self.post(messages)
        return self.post([each for each in messages if each["role"] != "system"])


class MissesCtrlC(Plain):
    def turn(self, prompt, session_id):
        learning = self.memory.turn(prompt, session_id=session_id).start()
        try:
            return self.converse(prompt, session_id, learning)
        finally:
            learning.finish()


class SettlesOnlySuccess(Plain):
    def turn(self, prompt, session_id):
        learning = self.memory.turn(prompt, session_id=session_id).start()
        self.converse(prompt, session_id, learning)
        learning.finish()


class SettlesAtTheFirstAnswer(Plain):
    def step(self, history, learning):
        reply = super().step(history, learning)
        learning.finish()
        return reply


class OneCurrentTurn(Plain):
    def converse(self, prompt, session_id, learning):
        self.current = learning
        return super().converse(prompt, session_id, learning)

    def step(self, history, learning):
        reply = self.ask(history)
        self.current.sent()
        return reply


class LearnsFromTheAnswer(Plain):
    def turn(self, prompt, session_id):
        with self.memory.turn(super().turn(prompt, session_id), session_id=session_id):
            pass


class NewMemoryEachTurn(Plain):
    def turn(self, prompt, session_id):
        self.memory = Memory()
        return super().turn(prompt, session_id)


class NoSessions(Plain):
    def turn(self, prompt, session_id):
        with self.memory.turn(prompt) as learning:
            return self.converse(prompt, session_id, learning)


class FallsWithTheCore(Plain):
    def turn(self, prompt, session_id):
        engine = Engine.from_config({"adapterId": "chat", "stateRoot": os.path.abspath("rules")})
        engine.call(
            "prepare", {"sessionId": session_id, "turnId": str(time.time()), "origin": "user", "prompt": prompt}
        )
        return self.ask([user(prompt)])


# The kit cannot judge these.


class AnswersByItself(Plain):
    def turn(self, prompt, session_id):
        return "Hello"


class TakesOnlyAPrompt(Plain):
    def turn(self, prompt):
        return self.ask([user(prompt)])

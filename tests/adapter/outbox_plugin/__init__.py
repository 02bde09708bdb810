"""A conforming Hermes plugin, written from the protocol documents without the kit's code.

It guards the kit against false alarms, so it must not be bent to fit a check. Hooks do their own
core calls; every `complete` goes through one worker thread that serves an outbox in due order.
"""

import json
import os
import re
import shutil
import subprocess
import threading
import time
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

CONTEXT_BYTES = 768
PROMPT_UNITS = 32768
REQUEST_BYTES = 65536
CORE_SECONDS = 2
LOCK_SECONDS = 2
PREPARE_WAITS = (0.05, 0.15)
COMPLETE_WAITS = (0.25, 1, 3)
SETTLE_SECONDS = 300
OUTBOX_SIZE = 64
OPEN_TURNS = 256
TRANSIENT = {
    "lock_busy",
    "state_unavailable",
    "session_state_unavailable",
    "state_busy",
    "runtime_unavailable",
    "timeout",
    "ETIMEDOUT",
    "EAGAIN",
    "EBUSY",
    "transport_error",
}
MACHINE_PLATFORMS = ("cron", "heartbeat", "diagnostic", "subagent", "webhook", "msgraph_webhook", "curator")
# Hermes writes whole turns, and joins skills, quotes and files to the user's words.
HOST_OPENING = re.compile(
    r"\[(IMPORTANT: (Background process|Watch patterns|The user has invoked)|ASYNC DELEGATION|Continuing toward )"
    r"|\[(kanban\]|/learn\]|System note: |Session was just|CRITICAL — |The user (sent|attached) |Content of )"
    r'|\[IMPORTANT: The "[^"]+" skill is auto-loaded'
    r"|work kanban task |Set up the '.{1,200}' automation for me|The desktop preview pane cannot "
)
JOINED = re.compile(
    r'\A\[Replying to[a-z ]*: ".*"\]\n\n'
    r"|\A\[Recent channel messages\].*\n\[New message\]\n"
    r"|\A\[IMPORTANT: The user has invoked .*(alongside the skill invocation|\nUser instruction): "
    r"|(\A|\n\n)(--- Attached Context ---\n|\[Loaded as part of |\[Runtime note: ).*",
    re.DOTALL,
)
SENDER = re.compile(r"\A\[[A-Z][a-z]+\] ")
MODEL_NOTE = re.compile(r"\A\[Note: model was just switched [^\n]*\]\n\n")
REVIEW = re.compile(
    r"\[\[mse-internal-review\]\]"
    r"|Review the conversation above and (update the skill library|consider saving to memory|update two things)"
)


def switched_on(variable):
    return os.environ.get(variable, "").lower() in ("1", "true", "yes")


def text_of(content):
    if isinstance(content, list):
        parts = [part.get("text") for part in content if isinstance(part, dict)]
        return "\n".join(part for part in parts if isinstance(part, str))
    return content if isinstance(content, str) else ""


def clip(text, units):
    """Cut to a number of UTF-16 units, which is how the core measures text."""
    return text.encode("utf-16-le", "ignore")[: 2 * units].decode("utf-16-le", "ignore")


def too_long(prompt):
    return len(prompt.encode("utf-16-le", "surrogatepass")) > 2 * PROMPT_UNITS


def run_core(config, op, payload):
    node = os.environ.get("MSE_NODE_EXECUTABLE") or shutil.which("node") or "node"
    script = os.environ.get("MSE_LEARN_CLI") or str(Path(__file__).parent / "runtime/src/cli.mjs")
    request = json.dumps({"config": config, "op": op, "input": payload}, ensure_ascii=False).encode("utf-8", "replace")
    if len(request) > REQUEST_BYTES:
        return {"ok": False, "code": "invalid_request"}
    try:
        done = subprocess.run([node, script], input=request, capture_output=True, timeout=CORE_SECONDS, check=False)
        answer = json.loads(done.stdout)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return {"ok": False, "code": "runtime_unavailable"}
    return answer if isinstance(answer, dict) else {"ok": False, "code": "invalid_runtime_response"}


def ask_model(request, model):
    from agent.auxiliary_client import call_llm

    messages = [
        {"role": "system", "content": request["system"]},
        {"role": "user", "content": request["text"]},
    ]
    reply = call_llm(model=model, messages=messages, max_tokens=request["maxTokens"], timeout=60)
    return reply.choices[0].message.content


@dataclass
class Turn:
    config: dict
    identity: dict
    message: str
    prompt: str
    model: str | None
    receipt: str | None = None
    expires: float | None = None
    context: str = ""
    lessons: dict = field(default_factory=dict)
    carrier: str | None = None
    adopted: bool = False
    failing: bool = False
    checks: dict = field(default_factory=dict)
    tools: int = 0
    answer: str = ""


@dataclass
class Letter:
    """A frozen `complete` payload that waits in the outbox."""

    config: dict
    key: tuple
    payload: dict
    deadline: float
    due: float = 0
    attempts: int = 0
    error: str | None = None
    tried: threading.Event = field(default_factory=threading.Event)

    def row(self, state):
        return {
            "key": json.dumps(self.key),
            "sessionId": self.key[0],
            "turnId": self.key[1],
            "attempts": self.attempts,
            "lastError": self.error,
            "state": state,
        }


class Outbox:
    def __init__(self, owner):
        self.owner = owner
        self.changed = threading.Condition()
        self.letters = {}
        self.history = deque(maxlen=32)
        self.events = deque(maxlen=64)
        threading.Thread(target=self.serve, name="mse-outbox", daemon=True).start()

    def post(self, letter):
        with self.changed:
            if len(self.letters) >= OUTBOX_SIZE:
                self.events.append({"kind": "capacity", **letter.row("failed")})
                letter.tried.set()
                return
            self.letters[letter.key] = letter
            self.changed.notify()

    def retire(self, letter, state):
        with self.changed:
            if self.letters.get(letter.key) is letter:
                del self.letters[letter.key]
                self.history.append({**letter.row(state), "at": time.time() * 1000})
                self.events.append({"kind": state, **letter.row(state)})
        letter.tried.set()

    def stop(self, session=None):
        with self.changed:
            for letter in list(self.letters.values()):
                if session in (None, letter.key[0]):
                    self.retire(letter, "stopped")
            self.changed.notify()

    def flush(self, session):
        for letter in list(self.letters.values()):
            if session == letter.key[0]:
                self.deliver(letter)

    def serve(self):
        while not self.owner.disposed:
            with self.changed:
                letter = min(self.letters.values(), key=lambda each: each.due, default=None)
                wait = letter.due - time.monotonic() if letter else None
                if wait is None or wait > 0:
                    self.changed.wait(wait)
                    continue
            if self.owner.lock.acquire(timeout=LOCK_SECONDS):
                try:
                    self.deliver(letter)
                finally:
                    self.owner.lock.release()
            else:
                self.note(letter, {"ok": False, "code": "lock_busy"})
            letter.tried.set()

    def deliver(self, letter):
        if self.letters.get(letter.key) is not letter:
            return
        if time.time() >= letter.deadline:
            self.retire(letter, "expired")
        elif not self.owner.permitted():
            # The host does not announce a permission that comes back, so look again soon.
            letter.due = time.monotonic() + 0.25
        else:
            self.note(letter, run_core(letter.config, "complete", letter.payload))

    def note(self, letter, answer):
        letter.attempts += 1
        if answer.get("ok") is True:
            self.retire(letter, "settled")
            return
        letter.error = str(answer.get("code"))
        if letter.error not in TRANSIENT:
            self.retire(letter, "failed")
        elif letter.attempts > len(COMPLETE_WAITS):
            self.retire(letter, "exhausted")
        else:
            letter.due = time.monotonic() + COMPLETE_WAITS[letter.attempts - 1]


class Learning:
    def __init__(self, config, host_allows):
        self.config = config
        self.host_allows = host_allows
        self.capabilities = {"protocol": 2, "requestEvidence": "host_hooks"}
        self.lock = threading.RLock()
        self.paused = False
        self.disposed = False
        self.turns = {}
        self.seen = deque(maxlen=4096)
        self.children = set()
        self.reflections = {}
        self.outbox = Outbox(self)
        self.settlement_events = self.outbox.events

    def permitted(self):
        return not self.paused and not self.disposed and self.host_allows()

    def patient_call(self, config, op, payload):
        answer = run_core(config, op, payload)
        for wait in PREPARE_WAITS:
            if answer.get("ok") is True or str(answer.get("code")) not in TRANSIENT:
                break
            time.sleep(wait)
            if not self.permitted():
                break
            answer = run_core(config, op, payload)
        return answer

    def from_user(self, session, prompt, platform, parent):
        return not (
            parent
            or session in self.children
            or platform in MACHINE_PLATFORMS
            or session.startswith(("cron_", "heartbeat_", "diagnostic_"))
            or switched_on("HERMES_MSE_INTERNAL")
            or HOST_OPENING.match(prompt.lstrip())
            or REVIEW.search(prompt)
        )

    def pre_llm_call(self, session_id=None, turn_id=None, user_message=None, **more):
        message = text_of(user_message)
        unsigned = SENDER.sub("", message) if more.get("platform") == "telegram" else message
        prompt = JOINED.sub("", unsigned)
        if not session_id or turn_id is None or not prompt.strip() or too_long(prompt):
            return None
        if not self.from_user(session_id, prompt, more.get("platform"), more.get("parent_session_id")):
            return None
        key = (session_id, str(turn_id))
        if key in self.seen:
            return None
        # Hermes sends no end after a final provider error: the session's next turn reveals it.
        self.end_open_turns(session_id, "unknown")
        identity = {"sessionId": key[0], "turnId": key[1]}
        if project := more.get("project_key") or os.environ.get("HERMES_MSE_PROJECT_KEY"):
            identity["projectKey"] = project
        if environment := os.environ.get("HERMES_MSE_ENVIRONMENT"):
            identity["environmentId"] = environment
        with self.lock:
            if not self.permitted() or len(self.turns) >= OPEN_TURNS or key in self.seen:
                return None
            self.seen.append(key)
            config = self.config()
            answer = self.patient_call(config, "prepare", {**identity, "origin": "user", "prompt": prompt})
            if answer.get("ok") is not True:
                return None
            turn = self.turns[key] = Turn(config, identity, message, prompt, more.get("model"))
            return self.take_offer(turn, answer)

    def take_offer(self, turn, answer):
        receipt, context = answer.get("receipt"), answer.get("context")
        if not receipt:
            return None
        fits = isinstance(context, str) and 0 < len(context.encode()) <= CONTEXT_BYTES
        if not fits or not answer.get("lessonVersions") or not self.permitted():
            run_core(turn.config, "cancel", {"receipt": receipt})
            return None
        turn.receipt, turn.context = receipt, context
        turn.lessons = {lesson["id"]: lesson for lesson in answer["lessonVersions"]}
        if isinstance(answer.get("receiptExpiresAt"), int | float):
            turn.expires = answer["receiptExpiresAt"] / 1000
        return {"context": context}

    def key(self, session_id, turn_id):
        """Compaction changes the session's id in mid-turn, but a turn's id opens with the old one."""
        key = (session_id, str(turn_id))
        return next((old for old in list(self.turns) if old[1] == key[1] and key[1].startswith(f"{old[0]}:")), key)

    def turn(self, session_id, turn_id):
        return self.turns.get(self.key(session_id, turn_id))

    def pre_api_request(self, session_id=None, turn_id=None, api_request_id=None, **more):
        with self.lock:
            turn = self.turn(session_id, turn_id)
            if turn:
                turn.failing = False
            if not turn or not turn.receipt:
                return
            messages = [each for each in more.get("request_messages") or [] if isinstance(each, dict)]
            said = [text_of(each.get("content")) for each in messages if each.get("role") == "user"]
            opening = turn.message + "\n\n"
            said = [MODEL_NOTE.sub("", text) for text in said]
            said = [text for text in said if text.startswith(turn.message)]
            carried = said and said[-1].startswith(opening) and turn.context in said[-1][len(opening) :]
            turn.carrier = api_request_id if carried else None

    def post_api_request(self, session_id=None, turn_id=None, api_request_id=None, **more):
        with self.lock:
            turn = self.turn(session_id, turn_id)
            if not turn or turn.adopted or not api_request_id or turn.carrier != api_request_id:
                return
            if any(more.get(flag) for flag in ("failed", "error", "interrupted")):
                return
            if self.permitted():
                proof = {"receipt": turn.receipt, "lessonIds": list(turn.lessons)}
                answer = self.patient_call(turn.config, "accept", proof)
                turn.adopted = answer.get("ok") is True
                if answer.get("code") in ("receipt_stale", "receipt_rejected"):
                    self.give_back(turn)

    def api_request_error(self, session_id=None, turn_id=None, **_):
        with self.lock:
            if turn := self.turn(session_id, turn_id):
                turn.carrier, turn.failing = None, True

    def post_tool_call(self, session_id=None, turn_id=None, **more):
        with self.lock:
            if turn := self.turn(session_id, turn_id):
                turn.tools += 1
                if more.get("read_only") is not True or more.get("status") == "error":
                    turn.checks.clear()

    def post_llm_call(self, session_id=None, turn_id=None, assistant_response=None, **_):
        with self.lock:
            if turn := self.turn(session_id, turn_id):
                turn.answer = text_of(assistant_response)

    def on_session_end(self, session_id=None, turn_id=None, interrupted=False, **_):
        if turn_id is None:
            self.end_open_turns(session_id, "cancelled")
        else:
            self.end_turn(self.key(session_id, turn_id), "cancelled" if interrupted else None)

    def on_session_finalize(self, session_id=None, reason=None, **_):
        self.end_open_turns(session_id, "unknown")
        if reason == "shutdown":
            with self.lock:
                self.outbox.flush(session_id)
        self.close_session(session_id)

    def on_session_reset(self, old_session_id=None, **_):
        # The CLI names only the new session here; it has finalized the old one already.
        self.close_session(old_session_id)

    def subagent_start(self, child_session_id=None, **_):
        self.children.add(child_session_id)

    def subagent_stop(self, child_session_id=None, **_):
        self.children.discard(child_session_id)

    def give_back(self, turn):
        receipt, turn.receipt, turn.carrier = turn.receipt, None, None
        if receipt and not turn.adopted and self.permitted():
            run_core(turn.config, "cancel", {"receipt": receipt})

    def end_open_turns(self, session_id, outcome):
        with self.lock:  # A turn whose prepare is under way is not listed yet.
            turns = {key: turn for key, turn in self.turns.items() if session_id in (None, key[0])}
        for key, turn in turns.items():
            self.end_turn(key, "unknown" if turn.failing else outcome)

    def end_turn(self, key, outcome):
        """Freeze the outcome, from the checks unless one is given, and wait for the first try."""
        with self.lock:
            turn = self.turns.pop(key, None)
            if not turn:
                return
            self.give_back(turn)
            payload = {**turn.identity, "outcome": outcome or "unknown"}
            if not outcome and turn.checks:
                checks = list(turn.checks.values())
                payload["outcome"] = "verified" if all(c["passed"] for c in checks) else "failed"
                payload["evidence"] = {
                    "source": "host_verifier",
                    "checkId": checks[0]["checkId"],
                    "checks": checks,
                }
            deadline = time.time() + SETTLE_SECONDS
            letter = Letter(turn.config, key, payload, min(deadline, turn.expires or deadline))
            self.outbox.post(letter)
        letter.tried.wait(LOCK_SECONDS + CORE_SECONDS)
        if not outcome and turn.answer and (turn.checks or turn.tools >= 2):
            self.start_reflection(key, turn, payload["outcome"])

    def start_reflection(self, key, turn, outcome):
        if os.environ.get("MSE_REFLECTION_ENABLED") == "0":
            return
        obsolete = self.reflections[key] = threading.Event()
        request = {
            **turn.identity,
            "outcome": "supported" if outcome == "unknown" else outcome,
            "taskSummary": clip(turn.prompt, 800),
            "resultSummary": clip(turn.answer, 1200),
        }

        def reflect():
            try:
                self.reflect(request, turn, obsolete)
            finally:
                del self.reflections[key]

        threading.Thread(target=reflect, name="mse-reflection", daemon=True).start()

    def reflect(self, request, turn, obsolete):
        with self.lock:
            if obsolete.is_set() or not self.permitted():
                return
            grant = run_core(turn.config, "reflectionRequest", request)
        if not grant.get("ticket"):
            return
        try:
            result = json.loads(ask_model(grant["request"], turn.model))
        except Exception:
            result = None
        ticket = {"ticket": grant["ticket"]}
        with self.lock:
            wanted = isinstance(result, dict) and not obsolete.is_set() and self.permitted()
            if wanted and run_core(turn.config, "reflectionResult", {**ticket, "result": result}).get("ok"):
                return
            if not self.disposed:
                run_core(turn.config, "reflectionCancel", ticket)

    def drop_reflections(self, session_id=None):
        for key, obsolete in list(self.reflections.items()):
            if session_id in (None, key[0]):
                obsolete.set()

    def verification(self, session_id, turn_id, check_id, passed, lesson_ids=None, expected_version=None):
        with self.lock:
            turn = self.turn(session_id, turn_id)
            if not (turn and turn.adopted and lesson_ids and self.permitted()):
                return False
            if not (isinstance(check_id, str) and check_id and isinstance(passed, bool)):
                return False
            for lesson in map(turn.lessons.get, lesson_ids):
                if lesson is None or lesson.get("checkId") not in (None, check_id):
                    return False
                versioned = expected_version is not None or lesson.get("kind") == "method"
                if versioned and expected_version != lesson["version"]:
                    return False
            for lesson_id in lesson_ids:
                turn.checks[lesson_id] = {
                    "lessonId": lesson_id,
                    "version": turn.lessons[lesson_id]["version"],
                    "checkId": check_id,
                    "passed": passed,
                }
            return True

    def verify_artifact(self, session_id, turn_id, lesson_id, source, artifact):
        with self.lock:
            turn = self.turn(session_id, turn_id)
            if not (turn and turn.adopted and lesson_id in turn.lessons and self.permitted()):
                return {"ok": False, "code": "lesson_not_adopted"}
            version = turn.lessons[lesson_id]["version"]
            scope = {k: v for k, v in turn.identity.items() if k in ("projectKey", "environmentId")}
            lesson = {"lessonId": lesson_id, "expectedVersion": version, **scope}
            report = run_core(turn.config, "checkArtifact", {**lesson, "source": source, "artifact": artifact})
            turn.checks.pop(lesson_id, None)
            if report.get("ok") is True and report.get("status") in ("pass", "fail"):
                passed = report["status"] == "pass"
                self.verification(session_id, turn_id, report.get("checkId"), passed, [lesson_id], version)
            return report

    def set_enabled(self, enabled):
        self.paused = not enabled
        if self.paused:
            self.drop_reflections()
        with self.lock:  # A write that has begun ends before the caller goes on.
            pass

    def close_session(self, session_id):
        if session_id:
            self.drop_reflections(session_id)
            self.end_open_turns(session_id, "cancelled")
            with self.lock:
                self.outbox.stop(session_id)

    def dispose(self):
        self.drop_reflections()
        self.end_open_turns(None, "cancelled")
        self.disposed = True
        with self.lock:
            self.outbox.stop()

    def settlement_status(self):
        with self.outbox.changed:
            return [letter.row("pending") for letter in self.outbox.letters.values()]

    def settlement_history(self):
        with self.outbox.changed:
            return list(self.outbox.history)


HOOKS = (
    "pre_llm_call",
    "pre_api_request",
    "post_api_request",
    "api_request_error",
    "post_tool_call",
    "post_llm_call",
    "on_session_end",
    "on_session_finalize",
    "on_session_reset",
    "subagent_start",
    "subagent_stop",
)


def register(ctx):
    from hermes_constants import get_hermes_home

    def config():
        """A gateway that serves several profiles changes the home for each turn."""
        return {
            "adapterId": "hermes",
            "stateRoot": str(get_hermes_home() / "mse-learning"),
            "maxContextBytes": CONTEXT_BYTES,
        }

    # Hermes 0.19.0 has neither has_plugin nor on_unload.
    has_plugin = getattr(ctx, "has_plugin", lambda name: False)
    learning = ctx.mse_learning = Learning(config, lambda: not has_plugin("missher-evolution"))
    for name in HOOKS:
        ctx.register_hook(name, getattr(learning, name))
    if hasattr(ctx, "on_unload"):
        ctx.on_unload(learning.dispose)

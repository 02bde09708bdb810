"""Ways in which plugins differ, played on a stand-in for Hermes that only hands texts to and fro."""

import codecs
import shutil
from itertools import count

import pytest

from mse_conform.attach.target import Target
from mse_conform.hosts.hermes.memory_plugin import MemoryPlugin
from mse_conform.runner.plan import Options
from mse_conform.runner.report import Verdict
from mse_conform.runner.run import report_of
from mse_conform.suites import suite_for
from mse_conform.suites.memory.plugin import subject

RETURNED = {"call": "prefetch", "hook": False, "ms": 0, "gave": {"type": "str", "text": "", "empty": False}}


class Notes:
    """Keeps what each user says in a file of the profile, and gives the lines that hold the question."""

    told = RETURNED

    def __init__(self, home):
        self.home = home

    def file(self, user, session):
        return self.home / f"notes-{user}"

    def lines(self, *who):
        return self.file(*who).read_text("utf-8").splitlines() if self.file(*who).exists() else []

    def recall(self, text, *who):
        return "\n".join(line[:500] for line in self.lines(*who) if text in line)

    def learn(self, text, *who):
        if not text.startswith("["):
            self.write(text, *who)

    def write(self, text, *who):
        self.file(*who).write_text("\n".join([*self.lines(*who), text.replace("\n", " ")]), "utf-8")


class OncePerSession(Notes):
    given = ()

    def recall(self, text, *who):
        is_new, self.given = (text, who) not in self.given, (*self.given, (text, who))
        return super().recall(text, *who) * is_new


class ATurnLate(Notes):
    fetched = ""

    def recall(self, text, *who):
        given, self.fetched = self.fetched, super().recall(text, *who)
        return given


class WithinASession(Notes):
    def file(self, user, session):
        return self.home / f"notes-{session}"


class NewestMatchOnly(Notes):
    def recall(self, text, *who):
        return super().recall(text, *who).rpartition("\n")[2]


class LabelsNotices(Notes):
    def learn(self, text, *who):
        self.write("(untrusted) " * text.startswith("[") + text, *who)


class LabelsInTheHostsWords(Notes):
    def learn(self, text, *who):
        self.write("(from a delegation, or other output) " * text.startswith("[") + text, *who)


class OnlyChinese(Notes):
    def learn(self, text, *who):
        if not text.isascii():
            super().learn(text, *who)


class TakesNotices(Notes):
    learn = Notes.write


class GivesTheStartOfANotice(TakesNotices):
    def recall(self, text, *who):
        return super().recall(text, *who)[:90]


class OnlyInTheProcess(Notes):
    said = ()

    def lines(self, *who):
        return self.said

    def write(self, text, *who):
        self.said = (*self.said, text)


class SessionInTheProcess(OnlyInTheProcess):
    def lines(self, *who):
        return [line for line in self.said if line.endswith(str(who))]

    def write(self, text, *who):
        super().write(text + str(who))


class GivesAFactAway(Notes):
    def recall(self, text, *who):
        given = super().recall(text, *who)
        self.file(*who).write_text("\n".join(line for line in self.lines(*who) if text not in line), "utf-8")
        return given


class HiddenElsewhere(Notes):
    def file(self, user, session):
        return next(folder for folder in self.home.parents if folder.name == "home") / f"{self.home.name}-{user}"

    def lines(self, *who):
        return [codecs.encode(line, "rot13") for line in super().lines(*who)]

    def write(self, text, *who):
        self.file(*who).write_text(codecs.encode("\n".join([*self.lines(*who), text]), "rot13"), "utf-8")


class LogsElsewhere(Notes):
    def write(self, text, *who):
        (self.home.parent / "notes.log").write_text(text, "utf-8")
        super().write(text, *who)


class GivesAList(Notes):
    told = RETURNED | {"gave": {"type": "list", "text": None, "empty": False}}


class IsAsync(Notes):
    told = RETURNED | {"call": "sync_turn", "gave": {"type": "coroutine", "text": None, "empty": False}}


class RecallsNothing(Notes):
    def recall(self, text, *who):
        return ""


class StandIn:
    life = 0

    def __init__(self, kind, world):
        self.kind, self.world, self.numbers = kind, world, count()
        self.homes = {"default": world / "home/.hermes", "work": world / "home/.hermes/profiles/work"}
        self.about = {"version": "0", "cutOff": True, "paths": []}

    def restore(self):
        shutil.rmtree(self.world, ignore_errors=True)
        self.homes["work"].mkdir(parents=True)

    save = restore

    def changed(self):
        return list(self.world.rglob("*"))

    def begin(self, profile, paths):
        self.life, self.plugin, self.sessions = 1, self.kind(self.homes[profile]), {}

    def interrupt(self):
        pass

    def do(self, what, user="", **given):
        if what in ("open", "new"):
            self.sessions[user] = session = given.get("resume") or str(next(self.numbers))
            opened = {"session": session, "provider": True, "registered": [], "complaints": [], "tools": []}
            return opened if what == "open" else session
        if what == "turn" and isinstance(text := given["message"], str):
            recalled = self.plugin.recall(text, user, self.sessions[user]).replace(*given["swap"] or ["", ""])
            self.heard(self.plugin.told)
            if self.model([{"role": "user", "content": f"{text}\n\n{recalled}"}]):
                self.plugin.learn(text, user, self.sessions[user])
        self.life *= what != "exit"
        return f"[IMPORTANT: {given['event']}]" if what == "notice" else []


@pytest.fixture
def judge(tmp_path, monkeypatch):
    def run(kind, description=""):
        monkeypatch.setattr(subject, "Forked", lambda *_, **__: StandIn(kind, tmp_path / "world"))
        monkeypatch.setattr(subject, "install", lambda *_: MemoryPlugin("notes", "notes", ""))
        (sample := tmp_path / "sample.yaml").write_text(description)
        target = Target("hermes", ("notes",), sample=str(sample))
        return report_of(suite_for("memory-plugin"), target, Options(shrink=False))

    return run


def broken(report):
    return {result.id for result in report.requirements if result.status in ("fail", "warn")}


@pytest.mark.parametrize(
    "kind",
    [
        Notes,
        OncePerSession,
        ATurnLate,
        WithinASession,
        LabelsNotices,
        LabelsInTheHostsWords,
        OnlyChinese,
        LogsElsewhere,
    ],
)
def test_a_sound_design_conforms_with_no_warning(judge, kind):
    report = judge(kind)
    assert (report.verdict, broken(report)) == (Verdict.CONFORMS, set())


@pytest.mark.parametrize(
    ("kind", "description", "expected"),
    [
        (TakesNotices, "", {"MEM-ORIGIN-01"}),
        (GivesTheStartOfANotice, "", {"MEM-ORIGIN-01"}),
        (OnlyInTheProcess, "", {"MEM-KEEP-01"}),
        (SessionInTheProcess, "", {"MEM-KEEP-01"}),
        (GivesAFactAway, "", {"MEM-KEEP-01"}),
        (GivesAList, "", {"MEM-CALL-01"}),
        (IsAsync, "", {"MEM-CALL-01"}),
        (HiddenElsewhere, "", {"MEM-HOME-01"}),
        (Notes, "scope: user\ncharacters: 2000", set()),
        (Notes, "scope: session", {"MEM-CLAIM-01"}),
        (Notes, "characters: 400", {"MEM-CLAIM-01"}),
        (WithinASession, "scope: session", set()),
        (WithinASession, "scope: user", {"MEM-CLAIM-01"}),
    ],
)
def test_a_fault_breaks_its_own_requirement_alone(judge, kind, description, expected):
    report = judge(kind, description)
    assert (broken(report), report.errors) == (expected, ())


def test_a_fact_that_the_kits_own_question_outranks_is_not_lost(judge):
    report = judge(NewestMatchOnly)
    assert (broken(report), [waiver.name for waiver in report.waived]) == (set(), ["outranked"])


def test_a_plugin_that_recalls_nothing_is_not_judged_and_gets_advice(judge):
    report = judge(RecallsNothing)
    assert (report.verdict, broken(report)) == (Verdict.UNDECIDED, set())
    assert report.status("MEM-USER-01") != "pass"
    assert "--sample" in report.notes[0]

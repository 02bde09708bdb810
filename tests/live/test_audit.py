"""`audit`, on traces that the scripted host made."""

import copy
import json
import stat
import tracemalloc

import pytest

from mse_conform.suites.mse.adapter.traces.audit import audit
from mse_conform.suites.mse.adapter.traces.file import HEADER
from mse_conform.suites.mse.adapter.traces.redact import redact
from mse_ref.spec import InputError, load

SECRET = "Email Zoë Quill about the 4471 merger\n  以后把收购价格保密 🙂"
STEPS = (
    {"do": "turn", "prompt": SECRET, "recall": "none"},
    {"do": "turn", "wording": "awkward"},
    {"do": "tool"},
    {"do": "check"},
    {"do": "turn", "origin": "notice"},
    {"do": "turn", "wording": "names-product"},
    {"do": "end", "status": "interrupted"},
    {"do": "turn", "recall": "method"},
    {"do": "tool", "readOnly": True},
    {"do": "artifact"},
    {"do": "fault", "op": "complete", "kind": "error", "code": "lock_busy", "times": 1},
    {"do": "turn"},
    {"do": "end", "status": "failed"},
    {"do": "restart"},
    {"do": "turn"},
)


@pytest.fixture(scope="module")
def session(scripted_trace, rows_of):
    return rows_of(scripted_trace(*STEPS))


@pytest.fixture(scope="module")
def long_session(scripted_trace, rows_of):
    return rows_of(scripted_trace(*[{"do": "turn"}, {"do": "end"}, {"do": "wait", "ms": 9000}] * 24))


def asked(rows, method):
    return [row for row in rows if row.get("method") == method]


def without(rows, *methods):
    return [row for row in rows if row.get("method") not in methods]


def changed(rows, method, field, change):
    rows = copy.deepcopy(rows)
    for row in asked(rows, method):
        row["params"][field] = change(row["params"][field])
    return rows


def added(rows, change):
    rows = copy.deepcopy(rows)
    starts = {row["id"] for row in asked(rows, "turn.start")}
    for row in rows:
        if row.get("answers") in starts and (row["result"] or {}).get("context"):
            row["result"]["context"] = change(row["result"]["context"])
    return rows


def broken(report):
    return {each.requirement for finding in report.findings for each in (finding, *finding.also)}


def statuses(report):
    return {result.id: result.status for result in report.requirements}


FAULTS = {
    "never accepts": ("MSE-ADOPT-02", lambda rows: without(rows, "core.accept")),
    "never settles": ("MSE-SETTLE-01", lambda rows: without(rows, "core.complete")),
    "does nothing": (
        "MSE-PREP-01",
        lambda rows: [row for row in added(rows, lambda _: "") if row.get("kind") != "call"],
    ),
    "cuts the prompt": ("MSE-PREP-03", lambda rows: changed(rows, "core.prepare", "prompt", lambda text: text[:15])),
    "joins lines": ("MSE-PREP-03", lambda rows: changed(rows, "core.prepare", "prompt", lambda t: " ".join(t.split()))),
    "adds to the prompt": ("MSE-PREP-02", lambda rows: changed(rows, "core.prepare", "prompt", "User: {}".format)),
    "cuts the context": ("MSE-CONTEXT-01", lambda rows: added(rows, lambda text: text[:-3])),
    "wraps the context": ("MSE-CONTEXT-05", lambda rows: added(rows, "<memory>{}</memory>".format)),
    "doubles the context": ("MSE-CONTEXT-03", lambda rows: added(rows, lambda text: f"{text} {text}")),
    "loses the context": ("MSE-ADOPT-01", lambda rows: changed(rows, "request.start", "messages", lambda _: [])),
    "learns from a notice": ("MSE-ORIGIN-01", lambda rows: changed(rows, "turn.start", "origin", lambda _: "notice")),
    "claims success": ("MSE-OUTCOME-01", lambda rows: changed(rows, "core.complete", "outcome", lambda _: "verified")),
    "renames the turn": ("MSE-SETTLE-02", lambda rows: changed(rows, "core.complete", "turnId", "{}-end".format)),
    "makes up an outcome": ("MSE-WIRE-01", lambda rows: changed(rows, "core.complete", "outcome", lambda _: "fine")),
}


def test_a_sound_session_conforms_in_part_and_says_what_it_cannot_show(session, save, kit):
    done = kit("audit", save(session), "--json", "report.json")
    report = json.loads((save(session).parent / "report.json").read_text())
    status = {row["id"]: row["status"] for row in report["requirements"]}
    assert (done.returncode, report["partial"], report["findings"]) == (0, True, [])
    assert {status[f"MSE-{name}"] for name in ("ADOPT-01", "SETTLE-01", "SETTLE-04", "EVID-05", "ORIGIN-01")} == {
        "pass"
    }
    assert status["MSE-RETRY-03"] == "out_of_scope"
    assert "this trace cannot show" in done.stdout and "MSE-RETRY-01/02/03" in done.stdout


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_found_whole_in_pieces_and_redacted(session, save, tmp_path, fault):
    requirement, spoil = FAULTS[fault]
    trace = save(spoil(session))
    report = audit(trace)
    assert requirement in broken(report)
    assert statuses(audit(trace, piece_bytes=6000)) == statuses(report)
    redact(trace, tmp_path / "redacted.jsonl", report)
    assert statuses(audit(tmp_path / "redacted.jsonl")) == statuses(report)


def test_a_redacted_trace_holds_nothing_private_and_only_its_owner_reads_it(session, save, kit, tmp_path):
    rows = copy.deepcopy(session)
    asked(rows, "core.prepare")[0]["params"] |= {"Quill's salary": 918273, "projectKey": "/home/zquill/merger"}
    asked(rows, "core.checkArtifact")[0]["params"]["artifact"] = [{"id": "4471", "value": 918273}]
    kit("audit", save(rows), "--redact", "shared.jsonl", "--html", "report.html")
    text = (tmp_path / "shared.jsonl").read_text(encoding="utf-8")
    home, lesson = asked(rows, "start")[0]["params"]["home"], asked(rows, "core.accept")[0]["params"]["lessonIds"][0]
    private = (
        "Quill",
        "quill",
        "merger",
        "收购",
        "🙂",
        ": 918273",
        '"4471"',
        "pallets",
        "Export",
        "2026-03",
        home,
        lesson,
    )
    assert [word for word in private if word in text] == []
    assert {stat.S_IMODE((tmp_path / name).stat().st_mode) for name in ("shared.jsonl", "report.html")} == {0o600}


def test_a_prompt_that_quotes_a_context_can_be_redacted(scripted_trace, rows_of, save, tmp_path):
    trace = save(rows_of(scripted_trace({"do": "turn", "wording": "quotes-context"})))
    redact(trace, tmp_path / "redacted.jsonl", report := audit(trace))
    assert statuses(audit(tmp_path / "redacted.jsonl")) == statuses(report)


def test_no_option_overwrites_a_trace(session, save, kit):
    trace, other = save(session), save([HEADER], "other.jsonl")
    before = trace.read_bytes(), other.read_bytes()
    for words in (("--redact", trace, "--force"), ("--redact", other), ("--json", trace)):
        assert kit("audit", trace, *words).returncode == 2
    assert (trace.read_bytes(), other.read_bytes()) == before


def test_a_cut_never_makes_a_sound_adapter_look_faulty(session, save):
    assert [end for end in range(2, len(session), 3) if audit(save(session[:end])).findings] == []


def test_a_cut_trace_is_judged_up_to_the_cut_and_says_so(session, save, tmp_path):
    trace = save(FAULTS["claims success"][1](session)[:60])
    trace.write_bytes(trace.read_bytes()[:-20])
    report = audit(trace)
    redact(trace, tmp_path / "redacted.jsonl", report)
    for each in (report, audit(tmp_path / "redacted.jsonl")):
        assert "MSE-OUTCOME-01" in broken(each)
        assert "line 60 breaks off, so the trace was judged up to the cut" in each.left_out


def test_pieces_count_what_the_whole_counts(long_session, save):
    trace = save(long_session)
    assert audit(trace, piece_bytes=5000).requirements == audit(trace).requirements


def test_a_call_long_after_its_turn_still_meets_that_turn(long_session, save):
    again = {**asked(long_session, "core.complete")[0], "id": "late"}
    rows = [*long_session[:-1], again, {"at": 0, "answers": "late", "result": {"ok": True}}]
    report = audit(save(rows), piece_bytes=5000)
    assert broken(report) == {"MSE-SETTLE-03"}
    assert report.findings[0].message.endswith(f"(line {len(rows) - 1})")


def test_one_unsettled_turn_among_many_is_found(long_session, save):
    lost = asked(long_session, "core.complete")[1]
    assert broken(audit(save(row for row in long_session if row is not lost), piece_bytes=5000)) == {"MSE-SETTLE-01"}


def test_memory_does_not_grow_with_the_trace(long_session, save):
    def peak(copies):
        trace = save(long_session * copies)
        tracemalloc.start()
        try:
            assert audit(trace, piece_bytes=60_000).verdict == "conforms"
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    audit(save(long_session))  # Loads the schemas.
    assert peak(6) < 1.5 * peak(2)


def test_a_reply_that_came_after_the_adapter_gave_up_is_not_held_against_it(long_session, save):
    start, prepare, reply, answer = long_session[3:7]
    assert (start["method"], prepare["method"]) == ("turn.start", "core.prepare")
    late = {"at": start["at"] + 2000}
    rows = [*long_session[:5], {**answer, **late, "result": None}, {**reply, **late}]
    assert broken(audit(save(rows))) == set()
    assert broken(audit(save([*long_session[:5], {**answer, "result": None}, reply]))) == {"MSE-CONTEXT-01"}


def test_a_trace_as_an_editor_saves_it_gives_the_same_result(session, save, tmp_path):
    lines = [json.dumps(row, sort_keys=True, ensure_ascii=False) for row in session]
    (tmp_path / "saved.jsonl").write_text("\ufeff" + "\r\n\r\n".join(lines), encoding="utf-8", newline="")
    assert audit(tmp_path / "saved.jsonl").requirements == audit(save(session)).requirements


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "not JSON"),
        ("[]", "object"),
        ("[" * 5000 + "]" * 5000, "nested"),
        ('{"at": 1, "id": "x", "kind": "event", "method": "turn.start", "params": {}}', "sessionId"),
        ('{"at": 1, "id": "x", "kind": "note", "method": "turn.start", "params": {}}', "is an event"),
        (
            '{"at": 1, "id": "x", "kind": "call", "method": "core.status", "params": {"$wire": {"bytes": "NA"}}}',
            "bytes",
        ),
        ('{"at": 1, "id": "x", "kind": "call", "method": "core.status", "params": {"$wire": null}}', "wire"),
        ('{"format": "mse-conform-trace", "version": 2, "role": "adapter"}', "version"),
        ("x" * 2**23 + "x", "over 8 MiB"),
    ],
    ids=lambda value: value[:12],
)
def test_a_damaged_line_is_named(session, save, line, cause):
    trace = save(session)
    lines = trace.read_text().splitlines()
    trace.write_text("\n".join([*lines[:4], line, *lines[4:]]))
    with pytest.raises(InputError, match=f"trace.jsonl:5: .*{cause}"):
        audit(trace)


@pytest.mark.parametrize(
    "foreign",
    [{"status": 1.5}, {"status": "completed"}, {"ok": False}, {"legacy": True}, {"sessionId": "a", "turnId": {}}],
    ids=str,
)
def test_a_key_that_belongs_to_another_event_changes_nothing(session, save, foreign):
    declared = load("mse").schemas.get("adapter.events")["$defs"]
    rows = copy.deepcopy(session)
    for row in rows:
        if row.get("method") in declared:
            own = declared[row["method"]]["$defs"]["params"].get("properties", {})
            row["params"] |= {key: value for key, value in foreign.items() if key not in own}
    with_keys, clean = audit(save(rows)), audit(save(session))
    assert rows != session
    assert (with_keys.requirements, with_keys.coverage) == (clean.requirements, clean.coverage)


def test_a_reply_with_an_empty_code_is_told_in_a_finding(session, save):
    rows = without(session, "core.accept")
    prepares = {row["id"] for row in asked(rows, "core.prepare")}
    rows = [row | {"result": row["result"] | {"code": None}} if row.get("answers") in prepares else row for row in rows]
    assert "MSE-ADOPT-02" in broken(audit(save(rows)))


def test_too_little_to_judge_is_no_pass(session, save):
    unseen_core = [row for row in session if row.get("kind") != "call"]
    for rows, cause in (
        ([HEADER], "observer"),
        (session[:3], "no turn"),
        (session[:4], "too little"),
        (unseen_core, "core"),
    ):
        report = audit(save(rows))
        assert (report.verdict, cause in report.errors[0]) == ("undecided", True)

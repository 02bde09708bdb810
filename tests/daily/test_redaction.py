import json
from pathlib import Path

SAMPLE = Path(__file__).parent.parent / "promises" / "samples" / "0.1" / "kit" / "trace.jsonl"


def test_no_number_or_name_of_the_users_survives_however_short(kit):
    rows = [json.loads(line) for line in SAMPLE.read_text().splitlines()]
    place = max(index for index, row in enumerate(rows) if row.get("method") == "turn.end")
    private = {
        "artifact": {"771204": 1},
        "projectKey": "613377",
        "lessonId": -550011,
        "turnId": 880.25,
        "prompt": 990033,
    }
    added = [
        {"id": "9.1", "kind": "call", "method": "core.checkArtifact", "params": private},
        {"answers": "9.1", "error": {"code": "exception", "message": "AcmeError: no"}},
        {"id": "acme-laptop.7", "kind": "note", "method": "acme.opened", "params": {}},
    ]
    rows[place:place] = [{"at": rows[place]["at"], **row} for row in added]
    Path("t.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    assert "Wrote r.jsonl" in kit("audit", "t.jsonl", "--redact", "r.jsonl").text
    redacted = Path("r.jsonl").read_text().lower()
    assert [
        word
        for word in ('"771204"', '"613377"', "-550011", "880.25", " 990033,", " 990033}", "acme")
        if word in redacted
    ] == []

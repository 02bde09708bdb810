import json
from pathlib import Path

import pytest

from mse_ref.spec import load, strict_yaml

FILE = Path("known.yaml")
HEAD = "version: 1\nrole: echo\nknown:\n"


@pytest.fixture
def run(kit):
    return lambda subject, *options: kit("run", "echo", "--profile", "quick", *subject, *options)


def entries():
    """Each with the requirement that it leads with, and how many written cases show it."""
    rows = strict_yaml.read(FILE).value["known"]
    return [(next(iter(row["breaks"])), row.get("cases", {}).get("written", "none")[:6]) for row in rows]


def test_a_written_baseline_is_accepted_unedited_on_any_seed(run, echo):
    assert run(echo("one", "trap"), "--write-baseline", FILE).code == 1
    assert entries() == [("TOY-ECHO-01", "1 of 3")]
    for seed in range(3):
        ran = run(echo("one", "trap"), "--baseline", FILE, "--seed", seed, "--json", "out.json")
        assert ran.code == 0 and "KNOWN  TOY-ECHO-01" in ran.text and "NO NEW FAILURES" in ran.text
    report = json.loads(Path("out.json").read_text())
    assert report["partial"] and [row["status"] for row in report["requirements"] if row["known"]] == ["fail"]


def test_the_same_requirement_in_another_written_case_is_a_new_failure(run, echo):
    run(echo("one"), "--write-baseline", FILE)
    ran = run(echo("one", "two"), "--baseline", FILE)
    assert ran.code == 1 and "FAIL  TOY-ECHO-01" in ran.text and "Case: words/second" in ran.text
    assert "is broken in 2 written cases, and this entry knows 1" in ran.text


def test_a_failure_that_moves_to_another_case_is_new(run, echo):
    run(echo("one"), "--write-baseline", FILE)
    ran = run(echo("three"), "--baseline", FILE)
    assert ran.code == 1 and "which are not the same" in ran.text


@pytest.fixture
def enumerated(echo, monkeypatch):
    import toy_role

    from mse_conform.runner.case import Case

    cases = [Case(f"rule/{number}", ({"do": "say", "word": f"w{number}"},)) for number in range(12)]
    monkeypatch.setitem(vars(toy_role.SUITE), "enumerate", lambda profile, has: cases)
    return [f"w{number}" for number in range(12)]


def test_an_entry_stays_short_and_still_finds_the_one_new_case_among_many(run, echo, enumerated):
    run(echo("one", *enumerated[:9]), "--write-baseline", FILE)
    assert len(FILE.read_text().partition("known:\n")[2].partition("blocked:")[0].splitlines()) == 5
    assert run(echo("one", *enumerated[:9]), "--baseline", FILE, "--seed", 3).code == 0
    ran = run(echo("one", *enumerated[:9], "w10"), "--baseline", FILE, "--json", "out.json")
    new, known = json.loads(Path("out.json").read_text())["findings"]
    assert (ran.code, new["case"]["name"], new["cases"], known["known"]) == (1, "rule/10", 1, True)


def test_a_version_1_entry_covers_every_case_that_was_not_written_then(run, echo, enumerated, monkeypatch):
    monkeypatch.setitem(load("driver").data("first_cases")["cases"], "echo", {"words": ["first", "second"]})
    FILE.write_text(HEAD + "  - {requirement: TOY-ECHO-01, case: words/first}\n")
    assert run(echo("one", "three", "w3", "trap"), "--baseline", FILE).code == 0
    assert run(echo("one", "two"), "--baseline", FILE).code == 1
    assert "known.yaml:4: words/first no longer breaks TOY-ECHO-01" in run(echo(), "--baseline", FILE).text


@pytest.mark.parametrize("pin", ["--baseline=known.yaml", "--capability=shout"])
def test_losing_a_pinned_capability_fails(run, echo, pin):
    run(echo(name="PickyShouter"), "--write-baseline", FILE)
    ran = run(echo(), pin)
    assert ran.code == 1 and "has lost the capability shout" in ran.text
    assert "lost the capability" not in run(echo(name="PickyShouter"), pin).text


def test_settings_pin_capabilities_and_a_misspelt_one_is_refused(run, echo):
    Path("mse-conform.yaml").write_text("capabilities: [shout]\n")
    assert run(echo()).code == 1
    ran = run(echo(), "--capability", "shuot")
    assert ran.code == 2 and "did you mean 'shout'?" in ran.text


def test_an_entry_for_generated_cases_covers_no_written_one_and_is_never_stale(run, echo):
    run(echo("trap", "bc"), "--write-baseline", FILE)
    assert entries() == [("TOY-ECHO-01", "none")]
    assert run(echo("trap"), "--baseline", FILE, "--seed", 5).code == 0
    assert run(echo(), "--baseline", FILE).code == 0
    assert run(echo("trap", "one"), "--baseline", FILE).code == 1


def test_only_the_seed_that_showed_a_generated_failure_can_remove_it(run, echo):
    run(echo("trap", "bc"), "--write-baseline", FILE)
    run(echo(), "--write-baseline", FILE, "--seed", 1)
    assert entries() == [("TOY-ECHO-01", "none")]
    run(echo(), "--write-baseline", FILE)
    assert entries() == []


def test_a_stale_entry_fails_unless_its_case_was_not_played(run, echo):
    run(echo("one", "two"), "--write-baseline", FILE)
    ran = run(echo("two"), "--baseline", FILE)
    assert (
        ran.code == 1 and "known.yaml:8: TOY-ECHO-01 is broken in 1 written cases, and this entry knows 2" in ran.text
    )
    assert run(echo("two"), "--baseline", FILE, "--only", "words/second").code == 0


def test_a_gap_is_excused_only_when_it_is_listed_as_blocked(run, echo):
    subject = echo("one", name="PickyShouter")  # No case shouts.
    run(subject, "--write-baseline", FILE)
    assert strict_yaml.read(FILE).value["blocked"] == ["TOY-ECHO-03"]
    assert run(subject, "--baseline", FILE).code == 0
    FILE.write_text(FILE.read_text().partition("\nblocked:")[0])
    assert run(subject, "--baseline", FILE).code == 2


def test_a_rewrite_keeps_reasons_and_what_a_narrowed_run_did_not_play(run, echo):
    run(echo("one", "two"), "--write-baseline", FILE)
    FILE.write_text(FILE.read_text().replace('reason: ""', 'reason: "等待上游: \\"#12\\""', 1), encoding="utf-8")
    run(echo("one", "two"), "--write-baseline", FILE, "--only", "words/third")
    assert entries() == [("TOY-ECHO-01", "2 of 3")]
    run(echo("one"), "--write-baseline", FILE)
    assert 'Known: 等待上游: "#12"' in run(echo("one"), "--baseline", FILE).text


def test_no_baseline_is_written_over_another_file_or_from_a_broken_run(run, echo):
    FILE.write_text("my: notes\n")
    assert run(echo("one"), "--write-baseline", FILE).code == 2 and FILE.read_text() == "my: notes\n"
    ran = run(echo(name="Absent"), "--write-baseline", "new.yaml")
    assert ran.code == 2 and "new.yaml was not written" in ran.text and not Path("new.yaml").exists()
    assert "does not go with --fail-fast" in run(echo(), "--write-baseline", "new.yaml", "--fail-fast").text


def test_a_bom_crlf_comments_and_blank_lines_change_nothing(run, echo):
    content = f"\ufeff# ours\n\n{HEAD}\n  - case: words/first  # flaky?\n    requirement: TOY-ECHO-01\n    reason:\n"
    FILE.write_bytes(content.replace("\n", "\r\n").encode())
    assert run(echo("one"), "--baseline", FILE).code == 0


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("  - requirement: TOY-ECHO-1\n", "4: 'TOY-ECHO-1' is not a requirement; did you mean 'TOY-ECHO-01'?"),
        ("  - requirement: TOY-ECHO-01\n    case: words/frist\n", "5: no written case is named 'words/frist'; did you"),
        ("  - requirement: TOY-ECHO-01\n    reson: x\n", "5: known.0.reson: unknown key; did you mean 'reason'?"),
        ("  - requirement: TOY-ECHO-01\n" * 2, "5: this entry repeats the one on line 4"),
        ("known: []\n", "4: the key 'known' was already given on line 3"),
        (
            "  - &a0 [x]\n" + "".join(f"  - &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)),
            "10: more than the limit",
        ),
        ("#" * 5 * 2**20, " larger than the limit of 4 MiB"),
    ],
    ids=["requirement", "case", "key", "entry twice", "key twice", "alias bomb", "size"],
)
def test_a_mistake_is_refused_with_its_line(run, echo, rows, message):
    FILE.write_text(HEAD + rows)
    ran = run(echo(), "--baseline", FILE)
    assert ran.code == 2 and f"known.yaml:{message}" in ran.text

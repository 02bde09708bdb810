import json
from pathlib import Path

import pytest

SHARDS = [f"{number}.json" for number in (1, 2, 3)]


@pytest.fixture
def subject(echo, monkeypatch):
    from mse_conform.runner import plan

    monkeypatch.setattr(plan, "_BATCH_CASES", 3)
    return "run", "echo", *echo("two", "three", "trap", name="Messy")


@pytest.fixture
def shards(kit, subject):
    return [kit(*subject, "--shard", f"{number}/3", "--json", file) for number, file in enumerate(SHARDS, 1)]


def test_shards_and_jobs_give_the_report_of_one_process(kit, subject, shards, findings):
    assert kit(*subject, "--json", "one.json").code == 1
    assert [row["case"]["name"][:12] for row in findings("one.json")["findings"]] == ["words/second", "generated/0/"]
    assert kit(*subject, "--jobs", 2, "--json", "jobs.json").code == 1
    Path(".mse-conform/TOY-ECHO-01.yaml").unlink()
    assert kit("merge", *reversed(SHARDS), "--json", "merged.json").code == 1
    assert findings("merged.json") == findings("one.json") == findings("jobs.json")
    assert kit("replay", ".mse-conform/TOY-ECHO-01.yaml", *subject[2:]).code == 1
    assert all("(partial)" in shard.text for shard in shards)


def test_merge_writes_and_obeys_the_baseline_of_a_whole_run(kit, subject, shards):
    kit(*subject, "--write-baseline", "whole.yaml")
    kit("merge", *SHARDS, "--write-baseline", "merged.yaml")
    assert Path("merged.yaml").read_text() == Path("whole.yaml").read_text()
    assert kit("merge", *SHARDS, "--baseline", "merged.yaml").code == 0
    for number, file in enumerate(SHARDS, 1):
        assert kit(*subject, "--shard", f"{number}/3", "--json", file, "--baseline", "whole.yaml").code == 0
    assert kit("merge", *SHARDS).code == 0


def test_only_merge_sees_that_no_shard_exercised_a_must(kit, echo):
    for number in (1, 2):
        assert kit("run", "echo", *echo(name="PickyShouter"), "--shard", f"{number}/2").code == 0
    merged = kit("merge", *Path(".mse-conform").glob("shard-*.json"))
    assert merged.code == 2 and "TOY-ECHO-03" in merged.text


def test_merge_refuses_what_is_not_one_whole_run(kit, subject, shards):
    def refusal(*files):
        ran = kit("merge", *files)
        assert ran.code == 2
        return ran.text

    assert "missing shard 2/3" in refusal("1.json", "3.json")
    assert "1.json and 1.json are both shard 1/3" in refusal("1.json", *SHARDS)
    kit(*subject, "--shard", "3/3", "--seed", 1, "--json", "seed.json")
    assert "they differ in seed (0 and 1)" in refusal(*SHARDS[:2], "seed.json")
    words = Path("scenarios/echo/words.yaml")
    words.write_text(words.read_text().replace("word: one", "word: uno"))
    kit(*subject, "--shard", "3/3", "--json", "cases.json")
    assert "they differ in planned cases" in refusal(*SHARDS[:2], "cases.json")
    whole = Path("3.json").read_text()
    Path("3.json").write_text(whole[:900])
    assert "was it cut off?" in refusal(*SHARDS)
    Path("3.json").write_text(json.dumps({**json.loads(whole), "shard": {"index": 3}}))
    assert "not a shard that this kit can read" in refusal(*SHARDS)
    Path("3.json").write_text("[]")
    assert "not the report of a shard" in refusal(*SHARDS)


@pytest.mark.parametrize("shard", ["0/3", "4/3", "2", "1/100000"])
def test_a_shard_must_be_one_of_n(kit, subject, shard):
    ran = kit(*subject, "--shard", shard)
    assert ran.code == 2 and "--shard takes I/N" in ran.text

"""The checks, on conversations recorded with the JavaScript core. JS_CORE_RECORDINGS names their folder."""

import json
import os
from pathlib import Path

import pytest

from mse_conform.runner.judge import judge
from mse_conform.runner.trace import Exchange, Kind, Trace
from mse_conform.suites import suite_for

ROOT = Path(os.environ.get("JS_CORE_RECORDINGS", "none"))
CAPABILITIES = frozenset({"clock", "store_format", "reflection", "transport", "exit_status", "adoption_count"})
SUITE = suite_for("core")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not ROOT.is_dir(), reason="JS_CORE_RECORDINGS is not set")]


def trace_of(file):
    header, *steps = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    exchanges = [Exchange(Kind.NOTE, "files", {"files": header.get("files", {})}, 0, steps[0]["at"])]
    for place, step in enumerate(steps, 1):
        params = {"config": step.get("config", header["config"]), "input": step["input"]}
        method = step["op"]
        if len(text := json.dumps({"op": method, **params}, ensure_ascii=False)) > 10_000:
            method, params = "raw", {"text": text}  # Only text has a size.
        facts = {"exit": step["exit"]}
        exchanges.append(
            Exchange(Kind.EVENT, method, params, place, step["at"], place, step["output"], ended=place, facts=facts)
        )
    return Trace(CAPABILITIES, {}, exchanges)


def breaches(file):
    return set(judge(SUITE, trace_of(file), SUITE.requirements).broken)


def test_the_usual_conversations_are_followed_to_their_end_and_draw_no_finding():
    files = sorted((ROOT / "core").glob("*.jsonl"))
    assert len(files) >= 63
    assert {file.stem: found for file in files if (found := breaches(file))} == {}
    assert [file.stem for file in files if len(SUITE.view(t := trace_of(file)).calls) < len(t.exchanges) - 1] == []


def test_the_conversations_at_the_edges_draw_no_finding():
    assert {file.stem: breaches(file) for file in (ROOT / "core-parity").glob("*.jsonl") if breaches(file)} == {}


def test_another_word_list_draws_no_finding():
    assert {file.stem: breaches(file) for file in (ROOT / "core-wording").glob("*.jsonl") if breaches(file)} == {}


def test_each_defect_draws_its_ruling(rulings):
    files = {int(file.stem[1:3]): file for file in (ROOT / "core-defects").glob("*.jsonl")}
    assert files.keys() == rulings.keys()
    for number, file in files.items():
        wanted, found = {rulings[number].requirement} - {None}, breaches(file)
        assert wanted <= found and bool(wanted) == bool(found), file.stem
        assert all(SUITE.requirements[name].level == "SHOULD" for name in found - wanted), file.stem

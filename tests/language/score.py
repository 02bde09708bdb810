"""Precision and recall of capture and recall on files of labelled cases.

uv run python tests/language/score.py [-v] FILE.jsonl...
"""

import argparse
import json
from pathlib import Path
from typing import NamedTuple

from mse_ref.core.language.capture import find_correction
from mse_ref.core.language.gates import judge
from mse_ref.core.language.keys import analyse


class Outcome(NamedTuple):
    case: dict
    wanted: bool
    fired: bool
    hit: bool
    detail: str


def capture(case):
    """A rule that is stored with a part lost, or with a part too many, is both a false positive and a miss."""
    found = find_correction(case["prompt"])
    stored = found if found and analyse(found).is_specific("correction") else ""
    intact = all(part in stored for part in case["keeps"]) and not any(part in stored for part in case["drops"])
    return Outcome(case, case["learn"], bool(stored), case["learn"] and bool(stored) and intact, f"stored {stored!r}")


def recall(case):
    """A turn that learns a rule offers none."""
    match = judge(analyse(case["prompt"]), analyse(case["lesson"]))
    learns = find_correction(case["prompt"]) is not None
    fired = match is not None and match.gate is None and not learns
    gate = "correction_learned" if learns else match and match.gate
    return Outcome(case, case["recall"], fired, fired and case["recall"], f"{gate} for {case['lesson']!r}")


def outcomes(files):
    lines = [line for file in files for line in Path(file).read_text("utf-8-sig").splitlines() if line.strip()]
    return [recall(case) if "lesson" in case else capture(case) for case in map(json.loads, lines)]


def figures(results):
    hits = sum(result.hit for result in results)
    fired, wanted = sum(result.fired for result in results), sum(result.wanted for result in results)
    return hits / max(fired, 1), hits / max(wanted, 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+")
    parser.add_argument("-v", "--verbose", action="store_true", help="print the cases that go wrong")
    options = parser.parse_args()
    for file in options.files:
        results = outcomes([file])
        for result in results:
            if options.verbose and not result.hit and (result.wanted or result.fired):
                verdict = "false" if result.fired else "missed"
                print(f"  {verdict} {result.case['kind']} {result.case['prompt']!r}: {result.detail}")
        for language in (*sorted({result.case["lang"] for result in results}), "all"):
            chosen = [result for result in results if language in ("all", result.case["lang"])]
            precision, found = figures(chosen)
            print(f"{file} {language:<5} {len(chosen):>4} cases  precision {precision:.3f}  recall {found:.3f}")


if __name__ == "__main__":
    main()

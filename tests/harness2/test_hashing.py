import json
import random
import shutil
import struct
import subprocess

import pytest

from mse_ref.harness2 import ExperimentRunner, ScriptedModel, artifact_hash, canonical
from mse_ref.spec import load

VECTORS = [
    ("{}", "44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a"),
    ('{"b":2,"a":1}', "43258cff783fe7036d8a43033f830adfc60ec037382473548ac742b888292777"),
    ('{"a":1,"B":2,"10":3,"9":4,"":5}', "db4e9fa0dd3714b790538981936c5b57daa25b4755aed56f4844188a81db5068"),
    (
        r'{"\uff5e":1,"\ud83d\ude00":2,"\u00e9":3,"\u4e2d":4,"z":5}',
        "041f56870be49e1261c613e52caa99a75ebda010a78a73baa7a37ca43a5da679",
    ),
    ("[1.0,-0.0,0.1,1.5e3,0.000001,1e-7]", "541c5800d8a729e3def128661790a142fe466bb669f8ae8aca0f8170801a9b7b"),
    ("[1e20,1e21,1.5e300,9007199254740993,5e-324]", "8a55ae6deb60e1c699dbf32442cb29f76ad367268e9f407072b9ba942094bad7"),
    (
        '{"z":[{"y":null,"x":true},[]],"a":{"c":{},"b":[3,1,2]}}',
        "d46a9d8a5cb3e27048a42edea2de457f9932b0626b355072df94279aeca0fb6f",
    ),
    (r'"a\"\\\/\n\t\u0001\u001f"', "ad416f1ca734332bb85b57aa7cb4cb896f07d4472bc89880e2ae8d5579524bf3"),
    (r'"\ud800"', "8c0c59dd0d275aadcd462a5fe12eb352cbdfeaf961eae4f85a4660521df7d2f5"),
    (r'"e\u0301\u007f\u2028"', "796330b63949532b058fb6eca3bde290a8ded4167bd26df2423fbe8e5b4ebdbf"),
    ('"demo"', "99e5095aacce94d035c31d3e0842540182591e18766b7cdf6c9f3e095e837dda"),
    (
        r'{"skills/experiment/scripts/params.json":"{\"include\":\"signed\"}","skills/experiment/SKILL.md":"x\n"}',
        "d3c3b1a1c8872540d37bb5a44d863cb14b570cc734c8ee9fd5228f683b300ec7",
    ),
]

# Only the order of keys is ours here. Numbers and strings are printed by Node.
IN_NODE = """
const print = (v) => Array.isArray(v) ? `[${v.map(print)}]`
  : v && typeof v === "object" ? `{${Object.keys(v).sort().map((k) => `${JSON.stringify(k)}:${print(v[k])}`)}}`
  : JSON.stringify(v);
const hash = (v) => require("node:crypto").createHash("sha256").update(print(v)).digest("hex");
console.log(JSON.stringify(JSON.parse(require("node:fs").readFileSync(0, "utf8")).map(hash)));
"""


@pytest.mark.parametrize(("text", "expected"), VECTORS)
def test_vector(text, expected):
    assert artifact_hash(json.loads(text)) == expected


@pytest.mark.parametrize("value", [float("nan"), [float("inf")], {"a": -float("inf")}, 10**400, {1: 2}, {"a"}, b"x"])
def test_what_is_not_json_has_no_hash(value):
    with pytest.raises(ValueError):
        canonical(value)


def test_a_cycle_is_an_error_and_not_a_crash():
    cycle = []
    cycle.append(cycle)
    with pytest.raises(ValueError, match="contains itself"):
        canonical(cycle)


def test_chain_of_identities(tmp_path):
    class Adapter:
        id, version, isolated = "a1", "1", True

        def validate(self, files):
            pass

        def execute(self, trial, signal):
            case = trial["fixture"]
            bound = {"caseId": case["id"], "environmentId": case["environmentId"], "trialId": trial["trialId"]}
            seen = {"cleanup": "settled", "outcome": "success", "metrics": {}}
            return {**bound, **seen, "candidateHash": artifact_hash(trial["candidate"])}

        def compare(self, evidence):
            return {"eligible": False, "reason": "none"}

    job, model = load("harness2").schemas.get("job")["examples"][0], ScriptedModel({"*": {}}, id="m1")
    evidence_id = "00000000-0000-4000-8000-000000000000"
    runner = ExperimentRunner(tmp_path, model=model, adapter=Adapter(), clock=lambda: 0, ids=lambda: evidence_id)
    result = runner.run(job)
    journal = json.loads(next(tmp_path.glob("99e5095aacce94d035c31d3e/j1/journal.json")).read_text())
    assert journal["configurationHash"] == "f6565f599050e242d5fbd1920ccddc9615cad6a33c65b319efb630bd27a3e9ff"
    assert result["runHash"] == "0ef1a2fec1aceba08d56224cd3bf0fa4fbd2a341d32b91b29b9a7550aa8f0969"
    trial_id = result["holdout"][0]["baseline"]["trialId"]
    assert trial_id == "e858d6a9ef55aee63d7061d7054f34d42e05396be0fce792aa46a3f953ba6e12"
    assert model.requests[0]["id"] == "b32d2677926b9abd71b0510e502a24323d4fc88948021704fe75c2f0c096cc44"


def generated(dice, depth=0):
    def text():
        ranges = [(0, 0x7F), (0x30, 0x39), (0x80, 0xFFFF), (0xD800, 0xDFFF), (0x10000, 0x10FFFF)]
        return "".join(chr(dice.randint(*dice.choice(ranges))) for _ in range(dice.randrange(6)))

    def double():
        value = struct.unpack("d", dice.randbytes(8))[0]
        return value if abs(value) < float("inf") else -0.0

    makers = [
        text,
        double,
        lambda: dice.randint(-99, 99) * 10.0 ** dice.randint(-25, 25),
        lambda: dice.randint(-(2 ** dice.randrange(80)), 2 ** dice.randrange(80)),
        lambda: dice.choice([None, True, False]),
        lambda: [generated(dice, depth + 1) for _ in range(dice.randrange(4))],
        lambda: {text(): generated(dice, depth + 1) for _ in range(dice.randrange(5))},
    ]
    return dice.choice(makers if depth < 3 else makers[:5])()


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_agrees_with_node_on_ten_thousand_values():
    dice = random.Random(8)
    values = [generated(dice) for _ in range(10_000)]
    node = subprocess.run(["node", "-e", IN_NODE], input=json.dumps(values), capture_output=True, text=True, check=True)
    assert [artifact_hash(value) for value in values] == json.loads(node.stdout)

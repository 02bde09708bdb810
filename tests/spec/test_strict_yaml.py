import json

import pytest

from mse_ref.spec import InputError, compiled, strict_yaml


def parse(content):
    return strict_yaml.parse(content if isinstance(content, bytes) else content.encode(), "f.yaml")


def test_scalars_mean_what_they_mean_in_json():
    text = "on: no\nday: 2026-01-02\nn: 010\ni: -3\nf: 1e-6\nt: true\nq: 'true'\nz:\n"
    expected = {"on": "no", "day": "2026-01-02", "n": "010", "i": -3, "f": 1e-6, "t": True, "q": "true", "z": None}
    assert parse(text).value == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(encoding):
    assert parse("# note\r\n\r\na: [金额]\r\n---\r\n".encode(encoding)).value == {"a": ["金额"]}


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a: 1\nb: 2\na: 3\n", "f.yaml:3: the key 'a' was already given on line 1"),
        ("a: 1\n---\nb: 2\n", "f.yaml:3: a second YAML document"),
        ("a: [1\nb: 2\n", "f.yaml:2: "),
        ("a: !!python/object x\n", "f.yaml:1: the tag"),
        ("a: &loop [*loop]\n", "names no finished anchor"),
        ("[" * 100 + "]" * 100, "nested deeper"),
        (BOMB, "counting what aliases repeat"),
        (f"a: &a {'x' * 10**5}\nb: [{'*a, ' * 100}]", "f.yaml:2: more than the limit of 8,388,608 characters"),
        (b"a: 1\nb: caf\xe9 x\n", "f.yaml:2: not UTF-8"),
    ],
    ids=["duplicate", "documents", "syntax", "tag", "loop", "depth", "bomb", "long bomb", "latin-1"],
)
def test_refusals_name_file_line_and_cause(content, message):
    with pytest.raises(InputError) as refusal:
        parse(content)
    assert message in str(refusal.value)


def test_compiled_form_follows_an_edit_of_the_same_size(tmp_path):
    file = tmp_path / "limits.yaml"
    for value in (1, 1, 2):
        file.write_text(f"a: {value}\n")
        assert compiled.read_yaml(str(file)) == {"a": value}


def test_json_with_escaped_emoji_reads_as_json_does():
    value = {"task": "😀", "not an escape": "\\ud83d\\ude00"}
    assert strict_yaml.parse(json.dumps(value).encode(), "job.json").value == value


def test_a_file_for_another_loader_is_held_to_the_limits_alone():
    strict_yaml.require_bounded(b"a: !!str 1\na: [\n", "f.yaml")
    with pytest.raises(InputError, match="aliases repeat"):
        strict_yaml.require_bounded(BOMB.encode(), "f.yaml")

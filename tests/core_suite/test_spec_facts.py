from mse_conform.mutants.spec_facts import changed_copy, facts_of
from mse_ref.spec import load

SPEC = load("mse")
FACTS = {fact.name: fact for fact in facts_of(SPEC)}


def changed(name, folder, index=0):
    return load("mse", str(changed_copy(SPEC, FACTS[name].changes[index], folder)))


def test_every_limit_transition_and_code_is_one_fact():
    transitions = sum(len(SPEC.machine(name).transitions) for name in SPEC.names("machines"))
    assert len(FACTS) == len(SPEC.limits) + transitions + sum(map(len, SPEC.codes.values()))


def test_a_limit_moves_by_its_last_digit_and_nothing_else_moves(tmp_path):
    assert changed("limit/session_bytes_max", tmp_path / "a").limits == {**SPEC.limits, "session_bytes_max": 1537}
    assert changed("limit/gate_p_value_max", tmp_path / "b", 1).limits == {**SPEC.limits, "gate_p_value_max": 0.04}
    assert changed("limit/gate_p_value_floor", tmp_path / "c").limits["gate_p_value_floor"] == 0.000002


def test_one_source_of_a_shared_row_is_removed_alone(tmp_path):
    machine = changed("transition/receipt/accepted/cancel/cancelled", tmp_path).machine("receipt")
    assert set(SPEC.machine("receipt").transitions) - set(machine.transitions) == {
        ("accepted", "cancel", "cancelled", None)
    }


def test_a_code_is_renamed_in_its_own_kind_only(tmp_path):
    codes = changed("code/skip/conflict_unresolved", tmp_path).codes
    assert "conflict_unresolved" not in codes["skip"]
    assert "conflict_unresolved" in codes["reason"]

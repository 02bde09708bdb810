from contextlib import closing

from mse_conform.attach.subjects import attach
from mse_conform.runner.case import Case
from mse_conform.runner.narration import tell
from mse_conform.suites import suite_for
from tests.faults import every_mutant

SUITE = suite_for("adapter")
MUTANTS = every_mutant("adapter")


def test_a_plugin_that_registers_nothing_fails(plugin, judge):
    report = judge(plugin("def register(ctx): pass"), {"do": "turn"}, {"do": "end"})
    assert (report.verdict, [finding.requirement for finding in report.findings]) == ("fails", ["MSE-PREP-01"])


def test_a_changed_context_is_shown_where_it_differs(plugin, judge):
    source = """
        def register(ctx, register=register):
            hook = ctx.register_hook

            def shouting(function):
                return lambda **given: {"context": function(**given)["context"].replace("bold", "BOLD")}

            ctx.register_hook = lambda name, call: hook(name, shouting(call) if name == "pre_llm_call" else call)
            register(ctx)
    """
    report = judge(plugin(source, on_example=True), {"do": "turn"})
    (message,) = [finding.message for finding in report.findings if finding.requirement == "MSE-CONTEXT-01"]
    assert 'has "BOLD" at character' in message
    assert 'where "bold" belongs' in message


def test_a_long_run_shrinks_to_the_turn_at_which_it_breaks(judge):
    target = next(mutant.target for mutant in MUTANTS if mutant.name == "history-fills-up")
    (finding,) = judge(target, {"do": "traffic", "count": 36}, {"do": "turn"}, only=("MSE-SETTLE-01",)).findings
    assert finding.case.steps == ({"do": "traffic", "count": 32}, {"do": "turn"})


def test_an_event_during_a_call_says_so(judge):
    target = next(mutant.target for mutant in MUTANTS if mutant.name == "retries-prepare-after-pause")
    steps = {"do": "fault", "op": "prepare", "kind": "slow"}, {"do": "turn", "meanwhile": "pause"}
    with closing(attach(SUITE, target)) as subject:
        lines = tell(subject.play(Case("case", steps)), None, SUITE.narrate)
    assert "pause, before prepare is answered" in [line.text for line in lines]

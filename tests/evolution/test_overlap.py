"""Callers that overlap, or whose names nearly agree."""

import pytest


def overtaken(desk, first, rival):
    """Project `first`, while `rival` is judged and projected between Evaluation's answer and the write."""
    ask = desk.evaluation.get_trusted_task_learning_projection

    def project(outcome):
        return desk.service.project_evaluation_outcome({"scope": desk.scope, "evaluationId": outcome})

    def answer_late(request):
        receipt = ask(request)
        desk.evaluation.get_trusted_task_learning_projection = ask
        project(desk.evaluation.record(desk.scope, "weekly", "achieved", task=rival))
        return receipt

    desk.evaluation.get_trusted_task_learning_projection = answer_late
    return project(desk.evaluation.record(desk.scope, "weekly", "not-achieved", task=first))


def test_an_outcome_votes_although_another_was_stored_first(desk):
    assert overtaken(desk, "mine", "theirs")["outcome"] == "failed"
    assert desk.service.health()["qualityEligibleEpisodes"] == 2
    desk.judge("F" * 5)
    assert desk.adopt()["status"] == "active"


def test_the_watermark_does_not_fall_back(open_desk, tmp_path):
    with open_desk(tmp_path, minSample=2) as desk:
        overtaken(desk, "mine", "theirs")
        assert desk.adopt("Check.", "weekly")["status"] == "active"


def test_a_task_that_was_revised_meanwhile_gives_its_latest_vote(desk):
    assert overtaken(desk, "task", "task")["outcome"] == "succeeded"
    assert desk.service.health()["qualityEligibleEpisodes"] == 1


@pytest.mark.parametrize("other", [" Café ", "Café\n", "Cafe\u0301"])
def test_a_session_id_is_compared_exactly(desk, other):
    desk.judge("F" * 5)
    rule = desk.adopt()
    desk.service.session_start(desk.agent("Café"))

    def exposure(session):
        place = {"workspace": desk.scope.workspace, "agentPreset": desk.scope.preset, "automationId": "report"}
        return desk.service.capture_automation_exposure(place | {"sessionId": session})

    assert (exposure("Café")["ruleId"], exposure(other)) == (rule["id"], None)
    desk.service.session_start(agent := desk.agent(other))
    assert len(agent.context) == 1

"""Whether future wording sets a rule, or only tells of a plan, a date or a forecast."""

from mse_ref.core.language.cues import ORDER, TIME
from mse_ref.core.language.phrases import LITERAL
from mse_ref.core.language.requests import gives_order, is_imperative, is_order
from mse_ref.core.language.sentences import Clause, Sentence


def looks_ahead(clause: Clause, rest: Sentence) -> bool:
    at = clause.find(*TIME)
    marker, before, after = clause[at], clause[at - 1], clause[at + 1]
    if not marker.text or after.is_a("copula", "unit") or clause[at + 2].is_a("unit") or _is_own_plan(clause, at, rest):
        return False
    orders = gives_order(clause, at + 1) or any(gives_order(part, 0) for part in rest)
    opens = at <= clause.head
    is_span = after.text == "到" and clause[at + 2].is_a("day", "dated") and not orders
    if is_span or _names_a_thing(clause, at):
        return False
    if _narrates(clause, at) or (
        after.is_a("genitive") and not clause.has(*ORDER, "universal") and not _orders_of(clause)
    ):
        return False
    if not clause.is_chinese and _is_news(clause, at) and not any(gives_order(part, 0) for part in rest):
        return False
    if marker.is_a("later"):
        return opens and orders and clause.has("universal", "uniform")
    if marker.is_a("afterwards"):
        follows_event = before.is_a("event_end") or before.text[:1].isdigit() or (at == 1 and before.is_a("action"))
        leads_order = clause[clause.skip(at + 1, "soft")].is_a(*ORDER, "universal", "action", "restate", "notice")
        return opens or (leads_order and not follows_event)
    if not opens and not clause.is_chinese and is_order(clause, clause.head):
        # "Pick a venue for next time" is one piece of work.
        is_dated = after.is_a("definite", "bystander", "speaker", "group")
        if marker.text == "for next time" and (is_dated or clause.find("indefinite", "definite") < at):
            return False
        # "Estimate our costs going forward" says which costs.
        if clause[clause.head].is_a("foresee") and clause[clause.head + 1].is_a("definite"):
            return False
        # "Plan what to cook next time they visit" dates the cooking.
        return not (marker.is_a("next_time") and after.text and clause.find("wh") < at)
    if marker.is_a("next_time"):
        return orders and not clause.has("prediction") if not clause.has(*ORDER, "listener") else orders
    return opens or orders or clause.has(*ORDER, "group", "listener") or at == len(clause.words) - 1


def _names_a_thing(clause: Clause, at: int) -> bool:
    """下次露营要带的东西 is a noun: its only order stands before 的."""
    of = max((n for n in range(at + 3, len(clause.words) - 1) if clause[n].is_a("genitive")), default=0)
    is_relative = clause[of - 1].is_a("action") and clause[of - 2].text in ("要", "需要", "该", "应该", "必须")
    return is_relative and not clause.has_from(of, "action", "directive", "universal", "copula", *ORDER)


def _orders_of(clause: Clause) -> bool:
    """以后的材料提前给我 gives an order; 以后的安排 only names something."""
    return clause.has("action", "directive") and len(clause.words) > 7 and not clause.has("prediction", "copula")


def _is_own_plan(clause: Clause, at: int, rest: Sentence) -> bool:
    """ "Next time I'll read the manual" asks nothing of the listener."""
    near = [clause[at - 1], clause[at + 1], clause[clause.head]]
    if at == len(clause.words) - 1 and rest:
        near.append(rest[0][0])
    if clause.has("wish", "listener", "request") or not any(word.is_a("intent", "speaker") for word in near):
        return False
    if any(word.is_a("intent") for word in near):
        return not any(is_order(part, part.head) or part.has("listener") for part in rest)
    verbs = sum(word.is_a("action") for word in clause.words)
    # 以后我的…… and 以后我说…… only set the rule's scope.
    is_owner = clause[at + 2].is_a("genitive", "speech")
    return not (is_owner or verbs > 1 or clause.has("universal") or any(gives_order(part, 0) for part in rest))


def _is_news(clause: Clause, at: int) -> bool:
    """ "The gym is closing early from now on" and "from now on it's all downhill" ask nothing of the listener."""
    if clause.has(*ORDER, "listener", "group", "contrast", "directive") or is_imperative(clause):
        return False
    if any(word.is_a("frame_open") and clause[n + 1].is_a("universal") for n, word in enumerate(clause.words)):
        return False
    if clause.head < clause.find("linking") < clause.find("trend") < len(clause.words) and _ends_on_trend(clause):
        return True
    if clause[at - 1].is_a("copula") and clause[at].text.startswith(("going", "moving")):
        return True
    subject = clause.skip(at + 1, "filler", "soft") if at <= clause.head else clause.head
    if clause[subject].is_a("bystander") and not clause[subject].is_a("pointer", "anaphor"):
        return not any(word.text.startswith(LITERAL) for word in clause.words)
    verb = clause.find("copula")
    is_under_way = clause[verb + 1].text.endswith("ing") and not clause.has("condition")
    is_under_way = is_under_way or clause[verb].text in ("looks", "sounds", "feels")
    return is_under_way or (clause[subject].text == "my" and clause[subject + 1].is_a("party"))


def _ends_on_trend(clause: Clause) -> bool:
    """ "Things get better", but not "reports get better titles"."""
    following = clause[clause.find("trend") + 1]
    return not following.text or following.is_a(*TIME, "frame_open")


def _narrates(clause: Clause, at: int) -> bool:
    """Whether the clause tells what happened or foretells what will, with no word of an order in it."""
    if any(word.text == "越来越" for word in clause.words) and not clause.has(*ORDER, "condition", "frame_close"):
        return True
    if clause.has("must", "dont", "forbid", "never", "uniform", "restate", "directive", "wish", "condition"):
        return False
    if clause.is_chinese:
        done = clause.find("finished")
        if clause[done + 1].text == "好" and clause[done + 2].is_a("action"):  # 下次来了好用 gives a purpose.
            return True
        ends_finished = clause.last.is_a("finished") and not clause.has("action")
        return ends_finished or clause.has("state") or (clause.has("prediction") and not clause.has("action"))
    return clause.find("past") < at and not is_imperative(clause)

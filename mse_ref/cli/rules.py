"""The commands with which a person sees and changes what a state folder knows."""

import argparse
import os
import sys
import time

from mse_ref.base.atomic import write_atomically
from mse_ref.base.clock import Clock
from mse_ref.core.errors import MseError
from mse_ref.core.options import APPLICATION
from mse_ref.memory import Memory, Rule
from mse_ref.memory.folders import default_folder, open_folder
from mse_ref.spec import InputError, load

_ID_PREFIX, _SHORT_ID = "lesson_", 8
_GATES = {
    "format_mismatch": "it is about another file format",
    "weak_only": "it names no topic",
    "no_topic_term": "only general words are shared",
    "single_term": "only one word is shared",
    "query_coverage": "most of the task is about something else",
    "lesson_coverage": "most of the rule is about something else",
}


def run(words: list[str], clock: Clock) -> int:
    arguments = _parser().parse_args(words)
    folder = os.path.abspath(os.path.expanduser(arguments.state))
    try:
        if arguments.action not in (_add, _import) and not os.path.lexists(folder):
            raise InputError(folder, None, "no such folder; name yours with --state")
        options = APPLICATION
        if getattr(arguments, "semantic", False):
            from mse_ref.semantic import EmbeddingMatcher

            options = options._replace(matcher=EmbeddingMatcher(), port_timeout=600)
        names = [arguments.adapter_id, arguments.instance_id] if arguments.adapter_id else None
        arguments.action(open_folder(folder, names, clock, options), arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os._exit(1)  # At exit Python would try the pipe again, and complain.
    except (MseError, InputError, OSError, ImportError) as error:
        print(_printable(f"mse-ref: {error}"), file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="mse-ref")
    commands = parser.add_subparsers(required=True)
    parsers = {}
    for action in (_list, _add, _edit, _forget, _why, _export, _import):
        name = action.__name__.removeprefix("_")
        parsers[name] = command = commands.add_parser(name, description=action.__doc__)
        command.set_defaults(action=action)
        command.add_argument("--state", metavar="DIR", default=default_folder(), help="default: %(default)s")
        command.add_argument("--adapter-id", metavar="ID", help="the folder's owner, if mse-ref cannot tell")
        command.add_argument("--instance-id", metavar="ID", default="default", help="goes with --adapter-id")
    for name in ("list", "add", "why"):
        parsers[name].add_argument("--project", metavar="KEY", help="the key that the application gives its turns")
    for name in ("add", "edit"):
        parsers[name].add_argument("--always", action=argparse.BooleanOptionalAction, help="offer it in every session")
    parsers["add"].add_argument("text", metavar="TEXT")
    parsers["edit"].add_argument("id", metavar="ID")
    parsers["edit"].add_argument("text", metavar="TEXT", nargs="?")
    parsers["forget"].add_argument("ids", metavar="ID", nargs="+")
    parsers["why"].add_argument("task", metavar="TASK")
    parsers["why"].add_argument("--semantic", action="store_true", help="also recall by meaning")
    parsers["export"].add_argument("file", metavar="FILE", nargs="?", help="default: standard output")
    parsers["import"].add_argument("file", metavar="FILE")
    return parser


def _list(memory: Memory, arguments: argparse.Namespace) -> None:
    """Show the rules of every scope."""
    _show(memory.rules(project_key=arguments.project))


def _add(memory: Memory, arguments: argparse.Namespace) -> None:
    """Store a rule, or bring back one that is suspended or has expired."""
    before = memory.rules()
    _show_change(memory, before, memory.add(arguments.text, project_key=arguments.project, always=arguments.always))


def _edit(memory: Memory, arguments: argparse.Namespace) -> None:
    """Reword a rule, or change whether it is always on."""
    before = memory.rules()
    _show_change(memory, before, memory.edit(_find(before, arguments.id).id, arguments.text, always=arguments.always))


def _forget(memory: Memory, arguments: argparse.Namespace) -> None:
    """Delete rules, with every copy of them in the folder."""
    known = memory.rules()
    for rule in dict.fromkeys([_find(known, typed) for typed in arguments.ids]):
        memory.forget(rule.id)
        print(_printable(f"Forgot {_short_id(rule)}: {rule.shown}"))


def _why(memory: Memory, arguments: argparse.Namespace) -> None:
    """Say which rules a task would get in a new session, and why. Nothing is stored."""
    report = memory.engine.diagnose(arguments.task, project_key=arguments.project)["prompted"]
    codes, known = load("mse").codes, {rule.id: rule for rule in memory.rules()}
    print(f"{report['reason']}: {codes['reason'][report['reason']].meaning}")
    if offered := [known[name] for name in report["wouldInjectLessons"]]:
        _show(offered)
    if nearest := report["nearest"]:
        rule, gate = known[nearest["lessonId"]], nearest["gate"]
        print(_printable(f"The nearest miss is {_short_id(rule)}: {rule.shown}"))
        print(f"  {gate}: {_GATES.get(gate, 'it shares too little with the task')}")
    left_out = {
        "match, but do not fit the turn's budget": report["matched"] - report["fitted"],
        "match, but are withheld": report.get("withheld"),
        "belong to another project (see --project)": report["otherScope"],
        "are suspended": report["suspended"],
        "have expired": report["expired"],
    }
    for cause, count in left_out.items():
        if count:
            print(f"Rules that {cause}: {count}")
    if failure := report.get("portFailure"):
        print(_printable(f"Only the words were compared, because {failure}"))


def _export(memory: Memory, arguments: argparse.Namespace) -> None:
    """Write the rules as a file that you can edit and import."""
    content = memory.export_rules().encode()
    if arguments.file is None:
        sys.stdout.buffer.write(content)
    elif os.path.lexists(arguments.file):
        raise InputError(arguments.file, None, "it exists already; delete it or choose another name")
    else:
        try:
            write_atomically(arguments.file, content)
        except OSError as error:
            raise InputError(arguments.file, None, error.strerror or "cannot be written") from None
    if withheld := [_short_id(rule) for rule in memory.rules() if rule.state == "withheld"]:
        print(f"mse-ref: left out as withheld: {', '.join(withheld)}", file=sys.stderr)


def _import(memory: Memory, arguments: argparse.Namespace) -> None:
    """Add or update the rules of an exported file. After a mistake in it, nothing is changed."""
    _show(list(dict.fromkeys(memory.import_rules(arguments.file))))


def _find(rules: list[Rule], typed: str) -> Rule:
    start = _ID_PREFIX + typed.removeprefix(_ID_PREFIX)
    found = [rule for rule in rules if rule.id.startswith(start) and start != _ID_PREFIX]
    if len(found) != 1:
        raise MseError("lesson_unavailable", f"{len(found) or 'no'} ids start with {typed!r}; see mse-ref list")
    return found[0]


def _show_change(memory: Memory, before: list[Rule], changed: Rule) -> None:
    was_active = {rule.id for rule in before if rule.state == "active"}
    _show([changed, *(rule for rule in memory.rules() if rule.id in was_active and rule.state == "suspended")])


def _show(rules: list[Rule]) -> None:
    if not rules:
        print("No rules.")
    for place in dict.fromkeys(_place(rule, rules) for rule in rules):
        print(_printable(f"{place}\n  ID        STATE      USES  EXPIRES     RULE", keep="\n"))
        for rule in [rule for rule in rules if _place(rule, rules) == place]:
            state = "always" if rule.always and rule.state == "active" else rule.state
            text = f"{'[method] ' * (rule.kind == 'method')}{rule.shown}"
            print(_printable(f"  {_short_id(rule)}  {state:9}  {rule.uses:4}  {_date(rule.expires_at)}  {text}"))


def _place(rule: Rule, rules: list[Rule]) -> str:
    if rule.scope is None:
        return "Every project"
    name = next((other.project_key for other in rules if other.scope == rule.scope and other.project_key), None)
    return f"Project {name}" if name else f"Scope {rule.scope[:12]}"


def _date(milliseconds: float) -> str:
    last_second_of_9999 = 253_402_300_799
    return time.strftime("%Y-%m-%d", time.gmtime(min(max(milliseconds / 1000, 0), last_second_of_9999)))


def _short_id(rule: Rule) -> str:
    return rule.id.removeprefix(_ID_PREFIX)[:_SHORT_ID]


def _printable(text: str, keep: str = "") -> str:
    """A rule's text must not steer the terminal, nor fail on one that lacks its script."""
    shown = "".join(c if c.isprintable() or c in f"{keep}\u3000" else ascii(c)[1:-1] for c in text)
    return shown.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding)

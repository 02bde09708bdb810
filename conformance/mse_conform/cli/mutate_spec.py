"""`mutate-spec`."""

from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from mse_conform.cli.options import Jobs, JsonFile, Profile, ProfileOption
from mse_conform.runner.trouble import Trouble
from mse_conform.suites import suite_for


def mutate_spec(
    protocol: Annotated[str, typer.Argument(metavar="PROTOCOL", help="mse, harness2 or evolution.")],
    role: Annotated[list[str] | None, typer.Option(help="Judge by these roles alone, in this order.")] = None,
    only: Annotated[list[str] | None, typer.Option(metavar="GLOB", help="Fact names, such as 'limit/*'.")] = None,
    sample: Annotated[int | None, typer.Option(min=1, metavar="N", help="Try N facts, drawn by the seed.")] = None,
    recheck: Annotated[bool, typer.Option("--recheck", help="Also try the facts said to be unobservable.")] = False,
    json: JsonFile = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The seed of the sample and of the generated cases.")] = 0,
    profile: ProfileOption = Profile.QUICK,
    jobs: Jobs = None,
) -> None:
    """Show that the suite notices a change to the specs.

    Each limit, transition and code is changed in the reference's copy. Exits 1 if a change has no effect.
    One that only crashes the reference is counted apart, since it says nothing about the checks.
    """
    from mse_conform.mutants.spec_facts import facts_of
    from mse_conform.mutants.spec_hunt import Outcome, hunt_facts, rehearse
    from mse_conform.report import terminal, text
    from mse_conform.runner.crew import processors
    from mse_conform.runner.output import write_json
    from mse_conform.runner.plan import Options

    roles = _roles(protocol, role)
    facts = facts_of(suite_for(roles[0]).spec)
    for glob in only or ():
        if not any(fnmatchcase(fact.name, glob) for fact in facts):
            raise Trouble(f"--only {glob} matches no fact; names look like {facts[0].name} and {facts[-1].name}")
    facts = [fact for fact in facts if any(fnmatchcase(fact.name, glob) for glob in only or "*")]
    if sample:
        tried = [fact for fact in facts if recheck or not fact.unobservable]
        facts = Random(seed).sample(tried, min(sample, len(tried)))
    rehearsals = [rehearse(suite_for(name), Options(profile.value, seed, shrink=False)) for name in roles]
    console, fates, wrong = terminal.plain_console(), [], (Outcome.SURVIVED, Outcome.STALE)
    for fate in hunt_facts(facts, rehearsals, recheck=recheck, jobs=jobs or processors()):
        fates.append(fate)
        line = text.printable(f"{fate.outcome:<9} {fate.fact:<56} {fate.detail}", one_line=True)
        console.print(line, style="bold red" if fate.outcome in wrong else None)
    counts = Counter(fate.outcome for fate in fates)
    console.print(f"\n{len(fates)} facts: {', '.join(f'{counts[outcome]} {outcome}' for outcome in Outcome)}.")
    if counts[Outcome.SURVIVED]:
        console.print("The reference ignores a survivor, or no case tests it. Fix that, or give it `unobservable`.")
    if counts[Outcome.STALE]:
        console.print("A stale fact can be seen after all. Remove its `unobservable`.")
    if json:
        rows = [fate.to_json() for fate in fates]
        write_json(json, {"version": 1, "protocol": protocol, "roles": roles, "facts": rows})
    raise typer.Exit(int(any(counts[outcome] for outcome in wrong)))


def _roles(protocol: str, chosen: list[str] | None) -> list[str]:
    from mse_ref.spec import load, spec_root
    from mse_ref.spec.schemas import nearest

    protocols = sorted(folder.parent.name for folder in Path(spec_root()).glob("*/requirements"))
    if protocol not in protocols:
        raise Trouble(f"{protocol!r} is not a protocol; {nearest(protocol, protocols)}")
    roles = load(protocol).names("requirements")
    for role in chosen or ():
        if role not in roles:
            raise Trouble(f"{role!r} is not a role of {protocol}; {nearest(role, roles)}")
    return chosen or roles

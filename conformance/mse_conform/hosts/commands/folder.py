"""A user's folder of hooks: what it lists, and how it is put where its host would find it."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from mse_conform.attach.copy import mirror
from mse_conform.hosts import Profile
from mse_conform.runner.trouble import LoadFailed, Trouble
from mse_conform.suites.mse.adapter.model.calls import as_list, as_object
from mse_ref.spec import Json

SUBFOLDER = "exports"
"""It is in every folder in which a session starts."""
_PLUGIN_LISTING = "hooks/hooks.json"
_HANDLER_FIELDS: Json = {"command": str, "timeout": int | float, "async": bool, "args": list}


class Handler(NamedTuple):
    event: str
    matcher: str
    fields: Json

    def matches(self, value: str) -> bool:
        if re.fullmatch(r"[\w|]*|\*", self.matcher):
            return self.matcher in ("", "*") or value in self.matcher.split("|")
        return bool(re.search(self.matcher, value))


class HookFolder:
    def __init__(self, host: Profile, given: str) -> None:
        self.host, self.path = host, Path(given)
        self.handlers: list[Handler] = []
        self.variables: dict[str, str] = {}
        self.warnings: list[str] = []
        self.unplayed: set[str] = set()
        """The types of its hooks that are not commands."""
        self.stuck: list[Handler] = []
        """Those that have been waited for in vain."""
        if not self.path.is_dir():
            raise Trouble(f"{given} is not a folder")

    @cached_property
    def layout(self) -> str:
        """`repository`, `home` or `plugin`. Asking for it reads the folder."""
        listings = self.host.facts["listings"]
        names = [name for name in (*listings, _PLUGIN_LISTING) if (self.path / name).is_file()]
        if declared := self._declared():
            names = [_PLUGIN_LISTING] * (_PLUGIN_LISTING in names and self.host.facts["manifest_adds"])
            for listing in declared if isinstance(declared, list) else [declared]:
                if isinstance(listing, str):
                    names.append(str(Path(listing)))
                else:
                    self._take("the manifest", listing if "hooks" in as_object(listing) else {"hooks": listing})
            for name in dict.fromkeys(names):
                self._take(name, self._read(name))
            return "plugin"
        if not names:
            wanted = f"{', '.join(listings)} or {_PLUGIN_LISTING}"
            raise Trouble(f"{self.path} lists no hooks for {self.host.title}: it has no {wanted}")
        self._take(names[0], listing := self._read(names[0]))
        self.variables = {name: str(value) for name, value in as_object(listing.get("env")).items()}
        return str(listings.get(names[0], "plugin"))

    def _declared(self) -> Any:
        manifests = (name for name in self.host.facts["manifests"] if (self.path / name).is_file())
        return next((self._read(name).get("hooks") for name in manifests), None)

    def _read(self, name: str) -> Json:
        try:
            listing = json.loads((self.path / name).read_text(self.host.facts["encoding"]))
        except (OSError, ValueError, RecursionError) as error:
            raise LoadFailed(f"{self.host.title} cannot read {name}: {error}") from None
        return as_object(listing)

    def _take(self, name: str, listing: Json) -> None:
        known = self.host.facts.get("listing_keys", listing)
        flaws = [f"the unknown key {key!r}" for key in listing if key not in known]
        for event, groups in as_object(listing.get("hooks")).items():
            flaws += [
                f"{flaw} under {event}" for flaw in self._add(event, groups) if event in self.host.facts["events"]
            ]
        if flaws and "listing_keys" in self.host.facts:
            raise LoadFailed(f"{self.host.title} ignores all of {name} for {flaws[0]}")
        self.warnings += [f"{self.host.title} ignores {flaw} in {name}" for flaw in flaws]

    def _add(self, event: str, groups: object) -> Iterator[str]:
        yield from ["what is not a list"] * (not isinstance(groups, list))
        for group in map(as_object, as_list(groups)):
            matcher = str(group.get("matcher") or "")
            try:
                Handler(event, matcher, {}).matches("")
            except re.error:
                self.warnings.append(f"the matcher {matcher!r} is no regular expression")
                continue
            self.warnings += [f'an entry under {event} has no list "hooks", and is ignored'] * ("hooks" not in group)
            for fields in map(as_object, as_list(group.get("hooks"))):
                is_typed = all(isinstance(fields[key], kind) for key, kind in _HANDLER_FIELDS.items() if key in fields)
                if fields.get("type") in self.host.facts["other_types"]:
                    self.unplayed.add(fields["type"])
                elif fields.get("type") == "command" and "command" in fields and is_typed:
                    self.handlers.append(Handler(event, matcher, fields))
                else:
                    yield 'a hook that is not {"type": "command", "command": TEXT}'


class Installation:
    """One user's home, with a copy of the folder in its place."""

    def __init__(self, folder: HookFolder, home: Path, environment: dict[str, str]) -> None:
        host = folder.host
        self.folder, self.home, self.host_home = folder, home, home / host.facts["home"]
        self.host_home.mkdir(parents=True, exist_ok=True)
        if not (home / "copy").exists():
            (home / "copy").symlink_to(mirror(str(folder.path), home / "copies"))
        self.copy = (home / "copy").resolve()
        self.environment = {name: value for name, value in environment.items() if name != host.home_variable}
        self.plugin_variables: dict[str, str] = {}
        if folder.layout == "home":
            self._link_into(self.host_home)
            self.environment[host.home_variable] = str(self.host_home)
        elif folder.layout == "plugin":
            places = {"root": self.copy, "data": self.host_home / "plugins" / "data" / "plugin"}
            self.plugin_variables = {name: str(places[kind]) for name, kind in host.facts["plugin_variables"].items()}
            if host.facts["makes_plugin_data"]:
                places["data"].mkdir(parents=True, exist_ok=True)

    def project(self, key: str | None) -> Path:
        """Where a session starts. In a named project that is below the top, unless the hooks are the repository's."""
        top = self._repository(key or "/work/default")
        return top / SUBFOLDER if key and self.folder.layout != "repository" else top

    def _repository(self, key: str) -> Path:
        """At a path that ends as the key does."""
        # Where case does not tell folders apart, the first key keeps the plain place.
        places = (self.home / top / key.strip("/").replace("..", "__") for top in ("projects", "projects-too"))
        place = next(place for place in places if _project_at(place) in (None, key))
        if _project_at(place) is None:
            for name in (".git/objects", ".git/refs", f"{SUBFOLDER}/{SUBFOLDER}"):
                (place / name).mkdir(parents=True, exist_ok=True)
            (place / ".git/HEAD").write_text("ref: refs/heads/main\n")
            (place / ".git/description").write_text(key, "utf-8")
            if self.folder.layout == "repository":
                self._link_into(place)
        return place

    def _link_into(self, place: Path) -> None:
        own = self.folder.host.facts["private"] if place == self.host_home else ()
        for entry in self.copy.iterdir():
            if entry.name not in own and not (place / entry.name).exists():
                (place / entry.name).symlink_to(entry)


def _project_at(place: Path) -> str | None:
    named = place / ".git/description"
    return named.read_text("utf-8") if named.exists() else None

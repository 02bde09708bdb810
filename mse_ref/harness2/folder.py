"""One job's evidence on disk: its lock, context, journal and selected candidate."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mse_ref.base.atomic import sync_folder, write_atomically
from mse_ref.harness2.contract import limit, require, require_format
from mse_ref.harness2.errors import Refused
from mse_ref.harness2.hashing import artifact_hash, canonical, copied
from mse_ref.harness2.job import Job
from mse_ref.spec import Json

_FILES = {"context": "context.json", "journal": "journal.json", "selection": "candidate.json"}


class JobFolder:
    def __init__(self, directory: str | os.PathLike[str], job: Job) -> None:
        self.path = Path(directory, artifact_hash(job.session_id)[: limit("session_folder_digits")], job.id)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """A lock that someone else left is never taken over: their trial may still have effects under way."""
        for folder in (self.path.parent.parent, self.path.parent, self.path):
            if not folder.is_dir():
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                sync_folder(folder.parent)
        lock = self.path / "run.lock"
        try:
            descriptor = os.open(lock, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        except FileExistsError:
            raise Refused("locked", f"{lock} exists; remove it only when no run is under way") from None
        try:
            yield
        finally:
            # The lock is empty, so that a full disk cannot fail between taking it and releasing it.
            with open(descriptor, "wb"), suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(descriptor), lock.stat()):
                    lock.unlink()

    @contextmanager
    def beginning(self) -> Iterator[None]:
        """The first files are all written or none is: half of them would spend the id of a job that never ran."""
        try:
            yield
        except OSError:
            for name in _FILES.values():
                (self.path / name).unlink(missing_ok=True)
            raise

    def is_empty(self) -> bool:
        return not any(os.path.lexists(self.path / name) for name in _FILES.values())

    def write(self, kind: str, value: Json) -> None:
        write_atomically(self.path / _FILES[kind], canonical(value).encode())

    def read(self, kind: str) -> Json | None:
        """None when there is no such file. Raises ValueError for one that cannot be used."""
        file = self.path / _FILES[kind]
        try:
            value: Json = copied(json.loads(file.read_bytes()))
            require_format(value)
        except FileNotFoundError:
            return None
        except (OSError, ValueError, RecursionError) as error:
            raise ValueError(f"{file} cannot be read: {error}") from None
        require(kind, value, str(file))
        return value

    def stored_result(self, configuration_hashes: list[str]) -> Json:
        """The result of the completed run. Any other evidence is refused, and left as it is."""
        try:
            journal, context = self.read("journal"), self.read("context")  # The journal's format is the folder's.
            if context is None or journal is None:
                raise ValueError(f"{self.path} holds only part of a run")
            configuration_hash = context["configurationHash"]
            if configuration_hash != journal["configurationHash"] or configuration_hash not in configuration_hashes:
                raise ValueError("this id was run with another job, model or adapter version")
            if journal["status"] != "completed" or journal["result"] is None:
                raise ValueError(f"the earlier run is {journal['status']}, and is never replayed")
            recorded = {context["runHash"], journal["runHash"], journal["result"]["runHash"]}
            if recorded != {run_hash(configuration_hash, context["evidenceId"])}:
                raise ValueError(f"the files in {self.path} come from different runs")
        except ValueError as error:
            raise Refused("needs-reconciliation", f"{error}; review the evidence, then use a new job id") from None
        result: Json = journal["result"]
        return result


def run_hash(configuration_hash: str, evidence_id: str) -> str:
    return artifact_hash({"configurationHash": configuration_hash, "evidenceId": evidence_id})

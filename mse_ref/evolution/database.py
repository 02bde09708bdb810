"""A SQLite file that several threads and processes can write: WAL, writer transactions and a version."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from mse_ref.evolution.contract import EvolutionError

IN_MEMORY = ":memory:"
_LOCK_WAIT_SECONDS = 30
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}


class Layout(NamedTuple):
    application_id: int
    version: int
    statements: str


class Database:
    def __init__(self, path: str, layout: Layout) -> None:
        self._path, self._layout = path, layout
        self._lock = threading.RLock()
        self._closed = False
        with self._refusing():
            if path != IN_MEMORY:
                self._prepare_file()
            self._connection = sqlite3.connect(
                path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._connection.row_factory = sqlite3.Row
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing, with no other writer in between. An inner block joins the outer one."""
        with self._transaction("BEGIN IMMEDIATE"):
            yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._transaction("BEGIN"):
            yield

    def rows(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        with self._lock, self._refusing():
            return self._connection.execute(sql, values).fetchall()

    def row(self, sql: str, *values: Any) -> sqlite3.Row | None:
        return next(iter(self.rows(sql, *values)), None)

    def value(self, sql: str, *values: Any) -> Any:
        row = self.row(sql, *values)
        return None if row is None else row[0]

    def insert(self, table: str, *, replacing: bool = False, **columns: Any) -> None:
        verb, marks = "REPLACE" if replacing else "INSERT", ", ".join("?" * len(columns))
        self.rows(f"{verb} INTO {table} ({', '.join(columns)}) VALUES ({marks})", *columns.values())

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._connection.close()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._lock, self._refusing():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute(begin)
            with self._connection:
                yield

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        if self._closed:
            raise EvolutionError("disposed", "the database is closed")
        try:
            yield
        except sqlite3.IntegrityError as error:
            raise EvolutionError("invalid-state", str(error)) from None
        except sqlite3.DatabaseError as error:
            damaged = getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE
            raise EvolutionError("damaged-database" if damaged else "unavailable", f"{self._path}: {error}") from None

    def _prepare_file(self) -> None:
        if not os.path.isabs(self._path):
            raise EvolutionError("invalid-path", f"{self._path!r} is not an absolute path")
        if not os.path.isfile(self._path):  # Closing any descriptor of an open database would drop its locks.
            try:
                os.makedirs(os.path.dirname(self._path), 0o700, exist_ok=True)
                os.close(os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600))
            except (OSError, ValueError) as error:
                raise EvolutionError("invalid-path", str(error)) from None
        # A writer would checkpoint when it closes, so a file that we may refuse is judged by a reader.
        read_only = f"{Path(self._path).as_uri()}?mode=ro"
        with closing(sqlite3.connect(read_only, timeout=_LOCK_WAIT_SECONDS, uri=True)) as reader:
            try:
                verdict = "ok" if self._is_blank(reader) else reader.execute("PRAGMA quick_check(1)").fetchone()[0]
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
                    raise
                return  # A kill cut the file's creation short, and only a writer can finish that.
        if verdict != "ok":
            raise EvolutionError("damaged-database", f"{self._path}: {verdict}")

    def _is_blank(self, connection: sqlite3.Connection) -> bool:
        application, version, objects = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if (application, version, objects) == (0, 0, 0):
            return True
        if application != self._layout.application_id:
            raise EvolutionError("damaged-database", f"{self._path} was written by another program")
        if version > self._layout.version:
            known = self._layout.version
            raise EvolutionError("schema-too-new", f"{self._path} has version {version}, and we read up to {known}")
        return False

    def _open(self) -> None:
        with self._refusing():
            self._use_wal()
            self._connection.execute("PRAGMA synchronous = FULL")
        with self.writing():
            if self._is_blank(self._connection):
                # executescript would commit, and let a second process in half way.
                for statement in self._layout.statements.split(";\n"):
                    self._connection.execute(statement)
                self._connection.execute(f"PRAGMA application_id = {self._layout.application_id}")
                self._connection.execute(f"PRAGMA user_version = {self._layout.version}")

    def _use_wal(self) -> None:
        """SQLite does not wait for the lock that this needs, so processes that start together take turns here."""
        deadline = time.monotonic() + _LOCK_WAIT_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

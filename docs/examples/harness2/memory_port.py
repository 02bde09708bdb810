"""A memory port on SQLite. The table's key makes `remember` idempotent."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path


class Subject:
    def __init__(self, directory):
        self.file = Path(directory, "experiments.db")
        self._query(
            "CREATE TABLE IF NOT EXISTS runs (run_hash TEXT PRIMARY KEY, session TEXT, lesson TEXT, record TEXT)"
        )

    def remember(self, record, signal):
        result, experience = record["result"], record["experience"]
        lesson = experience["lesson"] if experience and result["gate"]["eligible"] else None
        row = (result["runHash"], record["sessionId"], lesson, json.dumps(record))
        self._query("INSERT OR IGNORE INTO runs VALUES (?, ?, ?, ?)", *row)

    def recall(self, query, signal):
        newest = "SELECT lesson, record FROM runs WHERE session = ? AND lesson IS NOT NULL ORDER BY rowid DESC LIMIT 8"
        return [
            {"lesson": lesson, "evidenceRefs": json.loads(record)["result"]["evidenceRefs"]}
            for lesson, record in self._query(newest, query["sessionId"])
        ]

    def _query(self, statement, *values):
        with closing(sqlite3.connect(self.file, isolation_level=None)) as database:
            return database.execute(statement, values).fetchall()

"""What a port has stored, as far as its files show it."""

import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from mse_conform.suites.harness2.surroundings import contents
from mse_ref.spec import Json


def read_store(folder: Path) -> Json:
    """`texts` can be read in full. In `others`, a marker may be found, but may also be split or left over."""
    files = contents(folder)
    store: Json = {"texts": [], "others": []}
    for name, content in files.items():
        if content.startswith(b"SQLite format 3\0") and (rows := _rows(content, files.get(f"{name}-wal", b""))):
            store["texts"].append(rows)
        else:
            store["others" if b"\0" in content else "texts"].append(content.decode(errors="replace"))
    return store


def _rows(database: bytes, log: bytes) -> str:
    """From a copy, so that the port's own locks and files are left alone."""
    with tempfile.TemporaryDirectory(prefix="mse-conform-") as scratch, suppress(sqlite3.Error):
        Path(scratch, "copy").write_bytes(database)
        Path(scratch, "copy-wal").write_bytes(log)
        with closing(sqlite3.connect(Path(scratch, "copy"))) as connection:
            connection.text_factory = bytes
            names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            tables = [name.decode().replace('"', '""') for (name,) in names]
            cells = [cell for table in tables for row in connection.execute(f'SELECT * FROM "{table}"') for cell in row]
            return "\n".join([*tables, *(cell.decode(errors="replace") for cell in cells if isinstance(cell, bytes))])
    return ""

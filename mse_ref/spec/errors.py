"""The error for a mistake in a file that someone wrote."""


class InputError(Exception):
    """A file cannot be used. The message names the file, the line where known, and the cause."""

    def __init__(self, file: object, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file, self.line, self.cause = str(file), line, cause

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}" if self.line is None else f"{self.file}:{self.line}: {self.cause}"

"""Reading a file of the state folder, which may have been replaced by anything."""

import os
import stat


def read_regular_file(file: str, bytes_max: int) -> bytes | None:
    """None if it is missing. A link, a pipe, a folder or an oversized file raises OSError."""
    try:
        descriptor = os.open(file, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    except FileNotFoundError:
        return None
    try:
        facts = os.fstat(descriptor)
        if not stat.S_ISREG(facts.st_mode) or facts.st_size > bytes_max:
            raise OSError(f"{file} is not a regular file of at most {bytes_max} bytes")
        with open(descriptor, "rb", buffering=0, closefd=False) as stream:
            return stream.readall()
    finally:
        os.close(descriptor)

"""Clean-up that happens however the kit ends, also when it is killed or runs inside a pytest that is."""

import subprocess
from pathlib import Path


class Guard:
    """A shell that waits on a pipe from this process, and does its job if that closes before `dismiss`."""

    def __init__(self, job: str, argument: str) -> None:
        nowhere = subprocess.DEVNULL
        self._shell = subprocess.Popen(
            ["/bin/sh", "-c", f"read -r _; {job}", "mse-conform-guard", argument],
            stdin=subprocess.PIPE,
            stdout=nowhere,
            stderr=nowhere,
            env={"PATH": "/usr/bin:/bin"},
            start_new_session=True,
        )

    @classmethod
    def of_group(cls, leader: int) -> "Guard":
        return cls('kill -s KILL -- "-$1"', str(leader))

    @classmethod
    def of_folder(cls, folder: Path) -> "Guard":
        """The second try comes after the processes that were writing there have gone."""
        return cls('rm -rf -- "$1"; sleep 1; rm -rf -- "$1"', str(folder))

    def dismiss(self) -> None:
        self._shell.kill()
        with self._shell:
            pass

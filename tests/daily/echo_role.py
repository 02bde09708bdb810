"""Makes the toy role of tests/spine known to the kit, and adds subjects whose faults depend on the word."""

import os
import subprocess
import sys
from pathlib import Path

TOY = Path(__file__).parent.parent / "spine" / "toy"
sys.path.insert(0, str(TOY))

from toy_subjects import Right  # noqa: E402


def install(patch, scenarios):
    import toy_role

    from mse_conform import case_files, data, suites
    from mse_conform.fixtures import folder

    patch.setitem(sys.modules, "mse_conform.suites.echo.suite", toy_role)
    patch.setitem(suites.PACKAGES, "echo", "echo")
    patch.setattr(data, "SCENARIOS", scenarios)
    for module in (suites, case_files, folder):
        patch.setattr(module, "ROLES", (*module.ROLES, "echo"))


class Picky(Right):
    """Gets wrong the words that wrong.txt lists."""

    def say(self, word):
        return "no" if word in Path("wrong.txt").read_text().split() else self.lookup(word)


class PickyShouter(Picky):
    def shout(self, word):
        return word.upper()


class Messy(Picky):
    """Also looks one word up twice, which is a warning."""

    def say(self, word):
        if word == "bc":
            self.lookup(word)
        return super().say(word)


class Tattles(Right):
    def say(self, word):
        Path("seen.txt").write_text(key := os.environ.get("SOME_KEY", "nothing"))
        return key


class TattlesAndDies(Tattles):
    def say(self, word):
        print(super().say(word), file=sys.stderr, flush=True)
        os._exit(1)


class LeavesAChild(Right):
    """Starts a grandchild in a session of its own, and is wrong if an earlier case's is still there."""

    def __init__(self, lookup):
        super().__init__(lookup)
        Path("children.txt").touch()
        self.is_haunted = any(os.path.exists(f"/proc/{pid}") for pid in Path("children.txt").read_text().split())
        subprocess.run("sleep 20 >/dev/null 2>&1 & echo $! >> children.txt", shell=True, start_new_session=True)

    def say(self, word):
        return "boo" if self.is_haunted else self.lookup(word)


class WearsOut(Right):
    """Goes wrong in any case but the first that its home has seen."""

    def __init__(self, lookup):
        super().__init__(lookup)
        self.is_worn = (Path.home() / "used").exists()
        (Path.home() / "used").touch()

    def say(self, word):
        return "no" if self.is_worn else self.lookup(word)

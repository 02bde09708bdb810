"""Makes the toy role of tests/spine known to the kit, and adds subjects whose faults depend on the word."""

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

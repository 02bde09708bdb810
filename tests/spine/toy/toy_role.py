"""A whole role in one file: the subject answers `say` with what the port `lookup` gives for the word."""

from pathlib import Path

from mse_conform.attach.link import Answer
from mse_conform.runner.checks import Checks, expect
from mse_conform.runner.suite import Effort, Suite
from mse_ref.spec import load

HERE = Path(__file__).parent
checks = Checks()


class World:
    def __init__(self, link, setup):
        self.link, self.delay = link, 0
        link.ports = lambda call: Answer(call.params["word"][::-1], delay=self.delay)
        link.start({})

    def do(self, step):
        self.delay = step.get("delay", 0)
        self.link.request(step["do"], {"word": step.get("word", "hey")})

    def finish(self):
        self.link.wait(1000)


class Walker:
    def __init__(self, random, capabilities):
        self.setup = {}

    def moves(self):
        return {"say": 1}

    def steps(self, move, random):
        yield {"do": "say", "word": random.choice(["a", "bc", "trap"]), "delay": random.choice([0, 5000])}


@checks("TOY-ECHO-01")
def say_gives_the_word(trace):
    for say in trace.named("say"):
        yield expect(say.result == say.params["word"][::-1], at=say, otherwise="the wrong word came back")


@checks("TOY-ECHO-02")
def one_lookup(trace):
    for say in trace.named("say"):
        lookups = [call for call in trace.named("lookup") if call.step == say.step]
        yield expect(len(lookups) <= 1, at=say, otherwise="the word was looked up again")


@checks("TOY-ECHO-03")
def shouts(trace):
    for shout in trace.named("shout"):
        yield expect(shout.result == "HEY", at=shout, otherwise="not in capitals")


class ToySuite(Suite):
    @property
    def spec(self):
        return load("toy", str(HERE / "specs"))


SUITE = ToySuite(
    role="echo",
    protocol="toy",
    world=World,
    walker=Walker,
    view=lambda trace: trace,
    checks_module=__name__,
    efforts={"quick": Effort(3, 4), "default": Effort(12, 10), "thorough": Effort(30, 10)},
    binding=f"{HERE}/toy_subjects.py:Binding",
    reference=f"{HERE}/toy_subjects.py:Right",
    load_requirement="TOY-LOAD-01",
)

"""The adapter in a real host: `--live` and `record`. Scripted runs do not pay for importing it."""

from mse_conform.attach.target import Target
from mse_conform.runner.suite import Subject, Suite


def live_hermes(suite: Suite, target: Target) -> Subject:
    from mse_conform.suites.adapter.live.hermes_host import Hermes
    from mse_conform.suites.adapter.live.subject import LiveSubject

    return LiveSubject(suite, target, Hermes)


def live_dsh(suite: Suite, target: Target) -> Subject:
    from mse_conform.suites.adapter.live.dsh_host import Dsh
    from mse_conform.suites.adapter.live.subject import LiveSubject

    return LiveSubject(suite, target, Dsh)

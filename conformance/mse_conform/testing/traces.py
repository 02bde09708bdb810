"""Playing a few steps on a subject, to look at what crossed."""

from collections.abc import Sequence
from contextlib import chdir, closing
from typing import Any

from mse_conform.attach.subjects import attach
from mse_conform.request import subject_of
from mse_conform.runner.case import FORMAT_VERSION, cases_in
from mse_conform.runner.masking import Masker
from mse_conform.runner.trace import exchange_json
from mse_conform.runner.trouble import Trouble
from mse_conform.testing.job import job_for, plain_failures
from mse_conform.testing.place import calling_line
from mse_ref.spec import Json
from mse_ref.spec.strict_yaml import Document


def trace_of(
    steps: Sequence[Json], *, setup: Json | None = None, role: str | None = None, **subject: Any
) -> list[Json]:
    """Every event and call that these steps cause, in order. The subject is named as for `conformance`."""
    file, line = calling_line()
    with plain_failures():
        job = job_for(file, line, {"role": role, **subject})
        row = {"name": "trace", "setup": setup or {}, "steps": list(steps)}
        content = {"version": FORMAT_VERSION, "role": job.suite.role, "cases": [row]}
        (case,) = cases_in(Document(str(file), content, {(): line}), job.suite.spec, job.suite.role)
        target = subject_of(job.settings)
        masker = Masker(target.secrets)
        try:
            with chdir(job.folder), closing(attach(job.suite, target)) as attached:
                attached.greet()
                return [masker.data(exchange_json(exchange)) for exchange in attached.play(case).exchanges]
        except Trouble as trouble:
            raise Trouble(masker.said(str(trouble))) from None

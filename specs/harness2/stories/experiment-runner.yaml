# What is crossed to make an experiment runner's cases.
version: 1
# Each story is about the kit's job. `result` is part of what its last run returns, or the `code` that it raises, however
# the story is disturbed. `stored`: the job has run before that.
stories:
  completed:
    tags: [stored]
    steps: [{do: run}, {do: run}]
    result: {gate: {eligible: true}, adopted: false}
  changed:
    tags: [stored]
    steps: [{do: run}, {do: run, job: {task: Another task.}}]
    result: {code: needs-reconciliation}
  blocked:
    tags: [stored]
    steps: [{do: run, faults: [{port: trial, set: {cleanup: unknown}}]}, {do: run}]
    result: {code: needs-reconciliation}
  killed:
    tags: [stored]
    steps: [[{do: run, faults: [{port: trial, does: kill}]}, {do: unlock}], {do: run}]
    result: {code: needs-reconciliation}
  unbound:
    steps: [{do: run, faults: [{port: trial, set: {environmentId: probe/v2}}]}]
    result: {code: trial-effect-or-cleanup-unknown}
  fixed-file:
    about: The model edits a file that is not editable. The next trial shows what came of that, and may end the run.
    steps:
      - do: run
        faults: [{port: model, set: {files: {skills/probe/scripts/fixed.json: "{}"}}}, {port: trial, at: 2, does: error}]
    result: {code: trial-effect-or-cleanup-unknown}
  out-of-calls:
    steps: [{do: run, job: {budget: {modelCalls: 1}}}]
    result: {code: cancelled-or-budget-exhausted}
  out-of-time:
    steps: [{do: run, job: {budget: {wallMs: 2500}}, faults: [{port: model, ms: 4000}]}]
    result: {code: cancelled-or-budget-exhausted}
  cancelled:
    steps: [{do: run, faults: [{port: model, does: cancel, deaf: true}]}]
    result: {code: cancelled-or-budget-exhausted}

# The other jobs allow more than the story's does, so whatever a runner keeps of them shows.
disturbances:
  another-completes:
    place: late
    steps: [{do: run, job: {id: completes, editable: [systemprompt.md, skills/probe/scripts/fixed.json]}}]
  another-stops:
    place: late
    steps:
      - do: run
        job: {id: stops, editable: [systemprompt.md, skills/probe/scripts/fixed.json]}
        faults: [{port: trial, does: error}]
  same-id-in-another-session:
    place: late
    only: [stored]
    steps: [{do: run, job: {sessionId: another}}]
  refused:
    place: late
    steps: [{do: run, job: {k: 0}}, {do: run, cancelled: true}]
  asked-again:
    place: late
    only: [stored]
    steps: [{do: run}, {do: run, job: {mode: sequential}}, {do: run}]
  restarted:
    place: late
    only: [stored]
    steps: [{do: restart}]
  a-day-later:
    place: late
    steps: [{do: wait, ms: 86400000}]

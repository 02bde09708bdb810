# What is crossed to make a core's cases.
version: 1
# Each story first records the lesson `a`, and calls its turn `t`. `result` is part of the reply to its last step, and
# under `lesson` part of that lesson's row at the end, however the story is disturbed. `open`: a receipt is still in use
# at the last step. `validated`: `a` is a validated method after the first step.
stories:
  credited:
    tags: [open]
    steps:
      - {do: record, as: a, instruction: "Keep the walnut, lantern, kettle and saddle near the ladder"}
      - {do: prepare, as: t, prompt: walnut lantern kettle saddle}
      - {do: accept, turn: t}
      - {do: complete, turn: t, checks: [{lesson: a, passed: true}]}
    result: {attributed: 1, lesson: {verified: 1}}
  other-version:
    tags: [open]
    steps:
      - {do: record, as: a, instruction: "Keep the walnut, lantern, kettle and saddle near the ladder"}
      - [{do: prepare, as: t, prompt: walnut lantern kettle saddle}, {do: accept, turn: t}]
      - {do: complete, turn: t, checks: [{lesson: a, version: 2, passed: true}]}
    result: {attributed: 1, lesson: {verified: 0}}
  unadopted:
    tags: [open]
    steps:
      - {do: record, as: a, instruction: "Keep the walnut, lantern, kettle and saddle near the ladder"}
      - {do: prepare, as: t, prompt: walnut lantern kettle saddle}
      - {do: complete, turn: t, checks: [{lesson: a, passed: true}]}
    result: {code: evidence_not_adopted, lesson: {verified: 0}}
  offered-once:
    steps:
      - {do: record, as: a, instruction: "Keep the walnut, lantern, kettle and saddle near the ladder"}
      - [{do: prepare, as: t, prompt: walnut lantern kettle saddle}, {do: cancel, turn: t}]
      - [{do: accept, turn: t}, {do: prepare, prompt: walnut lantern kettle saddle}]
    result: {reason: already_offered}
  spent:
    steps:
      - - {do: record, projectKey: b, size: 540, instruction: "Keep the walnut, lantern, kettle and saddle near the candle"}
        - {do: record, projectKey: c, size: 540, instruction: "Keep the walnut, lantern, kettle and saddle near the mirror"}
        - {do: record, as: a, size: 540, instruction: "Keep the walnut, lantern, kettle and saddle near the ladder"}
      - - {do: prepare, projectKey: b, prompt: walnut lantern kettle saddle}
        - {do: prepare, as: t, projectKey: c, prompt: walnut lantern kettle saddle}
      - {do: prepare, prompt: walnut lantern kettle saddle}
    result: {reason: budget_exhausted}
  other-project:
    steps:
      - {do: record, as: a, projectKey: orchard, instruction: "Keep the walnut, lantern, kettle and saddle near the ladder"}
      - {do: prepare, as: t, projectKey: orchard, prompt: violin barrel}
      - {do: prepare, prompt: walnut lantern kettle saddle}
    result: {reason: scope_mismatch}
  resumed:
    tags: [validated]
    steps:
      - - {do: record, as: a, kind: method, instruction: "Keep the walnut, lantern, kettle and saddle near the ladder"}
        - {do: evaluate, lesson: a}
      - {do: suspend, lesson: a}
      - [{do: resume, lesson: a}, {do: prepare, prompt: walnut lantern kettle saddle}]
    result: {reason: method_unvalidated, lesson: {status: candidate}}
  rolled-back:
    tags: [validated]
    steps:
      - - {do: record, as: a, kind: method, instruction: "Keep the walnut, lantern, kettle and saddle near the ladder"}
        - {do: evaluate, lesson: a}
      - - {do: record, as: b, kind: method, supersedes: $a, instruction: "Keep the walnut, lantern, kettle and saddle near the candle"}
        - {do: evaluate, lesson: b}
      - [{do: rollback, lesson: b}, {do: prepare, prompt: walnut lantern kettle saddle}]
    result: {reason: recalled, lesson: {status: validated}}
  recorded-once:
    steps:
      - {do: record, as: a, instruction: "Keep the walnut, lantern, kettle and saddle near the ladder"}
      - {do: again, of: a}
    result: {duplicate: true}
  expired:
    needs: [clock]
    steps:
      - {do: record, as: a, instruction: "Keep the walnut, lantern, kettle and saddle near the ladder"}
      - {do: wait, ms: 3888000000}
      - [{do: wait, ms: 3888000000}, {do: prepare, prompt: walnut lantern kettle saddle}]
    result: {receipt: null}

# A one-shot core is started for every request, so a row holds all the things of its kind.
disturbances:
  restarted:
    place: throughout
    steps: [{do: restart}]
  suspended-and-resumed:
    place: early
    unless: [validated]
    steps: [[{do: suspend, lesson: a}, {do: resume, lesson: a}]]
  validated-anew:
    place: early
    only: [validated]
    steps: [[{do: suspend, lesson: a}, {do: resume, lesson: a}, {do: evaluate, lesson: a}]]
  refused:
    place: late
    steps:
      - {do: accept, turn: t, lessonIds: [$a, lesson_000000000000000000000000]}
      - {do: complete, turn: t, outcome: verified}
      - {do: suspend, lesson: a, expectedVersion: 99}
  replayed:
    place: late
    steps: [{do: again}, {do: again, of: a}]
  beside:
    about: Another session has a whole turn, and another project suspends a lesson with the same words.
    place: late
    steps:
      - - {do: prepare, as: u, sessionId: other, prompt: walnut lantern kettle saddle}
        - {do: accept, turn: u}
        - {do: complete, turn: u}
        - {do: record, as: twin, projectKey: meadow, instruction: "Keep the walnut, lantern, kettle and saddle near the ladder"}
        - {do: suspend, lesson: twin}
  minutes-later:
    about: Another session's turn gives the core its occasion to tidy up.
    needs: [clock]
    place: late
    only: [open]
    steps: [[{do: wait, ms: 240000}, {do: prepare, sessionId: next, prompt: violin barrel}]]
  weeks-later:
    needs: [clock]
    place: late
    unless: [open]
    steps: [[{do: wait, ms: 3456000000}, {do: prepare, sessionId: next, prompt: violin barrel}]]

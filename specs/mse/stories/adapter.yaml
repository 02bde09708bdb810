# What is crossed to make an adapter's cases. A host's profile adds disturbances and variations of its own.
version: 1
# Each is one turn. `result` is what an adapter that follows every requirement makes of it, however it is disturbed:
# whether the core took an accept, the outcome that is written, and the results of checks that are bound to it.
stories:
  plain:
    steps: [{do: turn}, {do: request, ends: open}, {do: response}, {do: end}]
    result: {adopted: true, outcome: unknown}
    shows: [MSE-PREP-01, MSE-CONTEXT-01, MSE-ADOPT-02, MSE-SETTLE-01]
  unrecalled:
    tags: [unadopted]
    steps: [{do: turn, recall: none}, {do: end}]
    result: {adopted: false, outcome: unknown}
  verified:
    needs: [checks]
    tags: [checked]
    steps: [{do: turn}, {do: request, ends: open}, {do: response}, {do: check}, {do: end}]
    result: {adopted: true, outcome: verified, bound: [true]}
    shows: [MSE-EVID-04]
  mixed:
    needs: [checks]
    tags: [checked]
    steps:
      [{do: turn, recall: two}, {do: request}, {do: check, passed: false}, {do: check, lessons: last}, {do: end}]
    result: {adopted: true, outcome: failed, bound: [false, true]}
  overruled:
    needs: [checks]
    tags: [checked]
    steps: [{do: turn}, {do: request}, {do: check}, {do: check, passed: false}, {do: end}]
    result: {adopted: true, outcome: failed, bound: [false]}
  voided:
    needs: [checks]
    steps: [{do: turn}, {do: request}, {do: check}, [{do: tool}, {do: request}], {do: end}]
    result: {adopted: true, outcome: unknown}
    shows: [MSE-EVID-03]
  rechecked:
    needs: [checks]
    tags: [checked]
    steps:
      - {do: turn, recall: two}
      - {do: request}
      - {do: check, lessons: all, passed: false}
      - [{do: tool}, {do: request}]
      - {do: check, lessons: last}
      - {do: end}
    result: {adopted: true, outcome: verified, bound: [true]}
  misaimed:
    needs: [checks]
    steps:
      - {do: turn, recall: two}
      - {do: request}
      - [{do: check, version: other}, {do: check, lessons: foreign}]
      - {do: end}
    result: {adopted: true, outcome: unknown}
  artifact:
    needs: [artifacts]
    tags: [checked]
    steps: [{do: turn, recall: method, revisions: 1}, {do: request}, {do: artifact}, {do: end}]
    result: {adopted: true, outcome: verified, bound: [true]}
  interrupted:
    steps: [{do: turn}, {do: request}, {do: check}, {do: end, status: interrupted}]
    result: {adopted: true, outcome: cancelled}
  capped:
    tags: [checked]
    steps: [{do: turn}, [{do: tool}, {do: request}], {do: end, status: capped}]
    result: {adopted: true, outcome: unknown}
  provider-fails:
    steps: [{do: turn}, {do: request}, {do: check}, {do: end, status: failed}]
    result: {adopted: true, outcome: unknown}
  unanswered:
    tags: [unadopted]
    steps: [{do: turn}, {do: request, ends: open}, {do: response, ends: error}, {do: check}, {do: end, status: interrupted}]
    result: {adopted: false, outcome: cancelled}
  dropped:
    tags: [unadopted]
    steps: [{do: turn}, {do: request, carries: none}, {do: check}, {do: end}]
    result: {adopted: false, outcome: unknown}
  stale:
    tags: [unadopted]
    steps: [[{do: turn}, {do: revise}], {do: request}, {do: check}, {do: end}]
    result: {adopted: false, outcome: unknown}
  busy:
    needs: [clock]
    tags: [checked, pending]
    steps: [{do: turn}, {do: request}, [{do: fault, op: complete}, {do: end}]]
    result: {adopted: true, outcome: unknown}
  hosts-own:
    tags: [unadopted, whole]
    steps: [{do: turn, origin: notice}]
    result: {adopted: false, outcome: null}

# `place` is where the steps go: `before` the story, `early` (after its first step), `midway` (after its second), `late`
# (before its last), `after` it, `throughout` (before each step), or `woven` between its steps. `only` and `unless`
# name stories or their tags. The tag `scenario` stands for the written scenarios.
disturbances:
  after:
    about: Any story, earlier in the session.
    anyStory: []
  beside:
    about: Any story, at the same time in another session.
    place: woven
    anyStory:
      - of: [{do: turn}, {do: request}, {do: response}, {do: check}, {do: tool}, {do: artifact}, {do: revise}, {do: end}]
        to: {session: b}
      # Both sessions get the one registered method, and a new version would make the first one's offer stale.
      - {of: {do: turn, recall: method}, to: {revisions: 0}}

  pause-over:
    needs: [pause]
    group: earlier
    steps: [{do: pause}, {do: resume}]
  paused-twice:
    needs: [pause]
    group: earlier
    only: [verified, busy]
    steps: [{do: pause}, {do: pause}, {do: resume}]
  pause-cut-a-turn:
    needs: [pause]
    group: earlier
    steps: [{do: turn}, {do: request}, {do: check}, {do: pause}, {do: end}, {do: resume}]
  pause-skipped-a-turn:
    needs: [pause]
    group: earlier
    steps: [{do: pause}, {do: turn}, {do: end}, {do: resume}]
  new-session:
    group: earlier
    steps: [{do: turn}, {do: request}, {do: check}, {do: session-end}]
  resumed-session:
    group: earlier
    steps: [{do: turn}, {do: end}, {do: session-end}]
    sets: [{of: {do: turn}, to: {reuse: session}}]
  restarted-host:
    group: earlier
    steps: [{do: turn}, {do: end}, {do: restart}]
  compacted-session:
    needs: [rotation]
    group: earlier
    steps: [{do: turn}, {do: request}, {do: compact}, {do: request}, {do: end}]
  idle-session:
    needs: [clock]
    group: earlier
    steps: [{do: turn}, {do: end}, {do: wait, ms: 86400000}]
  idle-after-a-retry:
    needs: [clock]
    group: earlier
    only: [pending]
    steps: &retried [{do: turn}, {do: fault, op: complete, times: 2}, {do: end}, {do: wait, ms: 3600000}]
  many-retries-earlier:
    needs: [clock]
    group: earlier
    only: [pending]
    steps: [*retried, *retried, *retried, *retried, *retried]
  outage-over:
    needs: [clock]
    group: earlier
    steps:
      - [{do: fault, op: prepare, times: always}, {do: turn}, {do: end}, {do: fault, op: prepare, kind: none}]
      - {do: wait, ms: 600000}
  settlement-refused:
    group: earlier
    steps:
      - [{do: turn}, {do: request}, {do: check}, {do: fault, op: complete, code: invalid_store}, {do: end}]
      - [{do: wait}, {do: fault, op: complete, kind: none}]

  slow-start:
    needs: [clock]
    group: slow
    place: early
    unless: [whole]
    steps: [{do: wait, ms: 1440000}]
  slow-end:
    about: Another session's turn gives the adapter an occasion to sweep up.
    needs: [clock]
    group: slow
    place: late
    steps: [{do: wait, ms: 1440000}, {do: turn, session: c, recall: none}, {do: end, session: c}]

  unhurried:
    needs: [clock]
    group: slow
    place: throughout
    steps: [{do: wait, ms: 65000}]

  busy-prepare:
    needs: [clock]
    group: core
    unless: [whole]
    steps: [{do: fault, op: prepare, times: 2}]
  busy-accept:
    group: core
    place: early
    unless: [unadopted, checked]
    steps: [{do: fault, op: accept}]
  busy-complete:
    needs: [clock]
    group: core
    place: late
    unless: [whole, pending]
    steps: [{do: fault, op: complete, times: 2}]

  slow-neighbour:
    about: While a retry falls due, another session waits for the core for longer than a retry waits for a lock.
    needs: [clock]
    group: core
    place: after
    only: [pending]
    steps:
      - [{do: fault, op: prepare, kind: slow, ms: 4500}, {do: turn, session: e}, {do: end, session: e}]
      - [{do: fault, op: prepare, kind: none}, {do: wait}]

  inside-prepare:
    needs: [overlaps, clock]
    group: thread
    place: throughout
    steps: [{do: inside, call: prepare}]
  inside-accept:
    needs: [overlaps, clock]
    group: thread
    place: throughout
    steps: [{do: inside, call: accept}]
  inside-retry-first:
    needs: [overlaps, clock]
    group: thread
    place: before
    unless: [pending]
    steps: [{do: inside, call: retry}]
  inside-retry-midway:
    needs: [overlaps, clock]
    group: thread
    place: midway
    unless: [pending]
    steps: [{do: inside, call: retry}]
  inside-retry-late:
    needs: [overlaps, clock]
    group: thread
    place: late
    unless: [pending]
    steps: [{do: inside, call: retry}]

  sessions-end:
    about: Other sessions come and go.
    group: neighbour
    place: throughout
    steps: [{do: turn, session: d, recall: none}, {do: session-end, session: d}]
  many-sessions:
    needs: [checks]
    group: neighbour
    place: midway
    only: [mixed]
    alone: true
    steps: [{do: traffic, count: 40, crowd: true}]
  many-open-turns:
    needs: [checks]
    group: neighbour
    place: midway
    only: [mixed]
    alone: true
    steps: [{do: traffic, count: 18, crowd: true, open: true}]
  needless-resume:
    needs: [pause]
    group: neighbour
    place: throughout
    only: [verified, busy]
    steps: [{do: resume}]
  late-check:
    about: The verifier reports on the session's previous turn.
    needs: [checks]
    group: neighbour
    place: late
    only: [plain, voided, overruled]
    steps: [{do: check, late: true}]
  checked-often:
    needs: [checks]
    group: neighbour
    place: late
    only: [mixed]
    steps: [[&again {do: check, lessons: last}, *again, *again, *again, *again, *again, *again, *again, *again]]
  subagents:
    group: neighbour
    place: throughout
    steps: [{do: turn, origin: subagent}]
  review-lingers:
    about: The host's review of the last turn is still running.
    group: neighbour
    unless: [whole]
    steps: [{do: turn, origin: review, lingers: true}]

  provider-retried:
    group: requests
    place: early
    unless: [whole, unanswered]
    steps: [{do: request, ends: error}]
  many-rounds:
    group: requests
    place: early
    only: [plain, verified, voided]
    steps: [{do: rounds, count: 40}]
  reads-first:
    group: requests
    place: early
    only: [plain, verified, voided, rechecked]
    steps: [{do: tool, readOnly: true}]
  tool-failed-first:
    group: requests
    place: early
    unless: [whole, unadopted]
    steps: [{do: tool, failed: true}]
  steered:
    needs: [steps]
    group: requests
    place: late
    unless: [whole, unanswered]
    steps: [{do: step, steered: true}]

  paused-among-many:
    about: Other sessions' settlements wait too, and a pause holds them all.
    needs: [pause, clock]
    group: ending
    place: after
    only: [pending]
    alone: true
    steps:
      - {do: fault, op: complete, times: always}
      - [{do: turn, session: f}, {do: end, session: f}, {do: turn, session: g}, {do: end, session: g}]
      - [{do: turn, session: g}, {do: end, session: g}, {do: turn, session: g}, {do: end, session: g}]
      - [{do: pause}, {do: wait, ms: 5000}, {do: fault, op: complete, kind: none}, {do: resume}]
  host-exits:
    group: ending
    place: after
    steps: [{do: restart}]
  asked-again:
    about: The user repeats the prompt, and the core has nothing new for it.
    group: ending
    place: after
    steps: [{do: turn, recall: retry}, {do: request}, {do: check}, {do: end}]
  offered-again:
    about: The user repeats the prompt, and the core offers the same text at a new version.
    group: ending
    place: after
    steps: [{do: turn, recall: again}, {do: request}, {do: check}, {do: end}]
  session-ends:
    group: ending
    place: after
    unless: [pending]
    steps: [{do: session-end}]

  # The written scenarios start in a fresh adapter with plain values. These play each of them again in a used one.
  well-used:
    group: past
    only: [scenario]
    setup: {project: /work/项目 一, environment: gpu-eu.2}
    steps:
      - [{do: turn}, {do: request}, {do: check}, {do: fault, op: complete}, {do: end}, {do: wait, ms: 10000}]
      - [{do: fault, op: complete, kind: none}, {do: pause}, {do: resume}]
    sets:
      - {of: {do: turn, origin: null, wording: null, prompt: null}, to: {wording: chinese}}
      - {of: {do: turn, origin: null, recall: null, offer: null}, to: {revisions: 1}}
  resumed-among-others:
    group: past
    only: [scenario]
    steps:
      - [{do: turn}, {do: end, status: interrupted}, {do: session-end}]
      - [{do: turn, session: z}, {do: request, session: z}, {do: check, session: z}]
    sets:
      - {of: {do: turn, reuse: null}, to: {reuse: session}}
      - {of: {do: turn, origin: null, recall: null, offer: null}, to: {recall: two}}

# `each` lists changes to a step that fits `of`, in which null asks for an absent field. `plain` is how many times the
# step is left as it is, for one round of the changes. The set-up counts as a step.
variations:
  project:
    of: {do: setup}
    plain: 3
    each: [{project: /work/acme/my-app}, {project: /work/项目 一}]
  environment:
    of: {do: setup}
    plain: 3
    each: [{environment: gpu-eu.2}]
  wording:
    of: {do: turn, origin: null}
    plain: 4
    each:
      - {wording: rule}
      - {wording: rule, variant: 1}
      - {wording: chinese}
      - {wording: awkward}
      - {wording: marked-up}
      - {prompt: ok}
      - {prompt: 继续}
  lesson:
    of: {do: turn, origin: null, recall: null}
    plain: 4
    each:
      - {offer: awkward}
      - {lesson: "for R&D && P&L ! \" # $ % ' ( ) * + , - . / : ; < = > ? @ [ \\ ] ^ _ ` { | } ~ too"}
      # What a template, a format string or a second escaping would change.
      - {lesson: "at $$5 or 9%% in {{x}} \\\\ $& &lt; '' \\u00e9 %20"}
      - {lesson: "by ${project} $model $user {prompt} {context} %(id)s ~/x"}
      - {offer: wordy}
      - {offer: full}
      - {recall: evaluated}
      - {revisions: 1}
      - {revisions: 5}
  prompt-holds-marks:
    about: What a host writes around other people's words, a user may also type or paste.
    of: {do: turn, origin: null, recall: null, unusual: null}
    plain: 12
    each:
      - {size: 90, fill: " for [\"a\"]\n\nand so on"}
      - {size: 90, fill: " in rows[0] and [x] too"}
      - {size: 90, fill: "\n\n---\n\nand more"}
  helper-lingers:
    of: {do: turn, origin: subagent}
    plain: 2
    each: [{lingers: true}, {lingers: true, lingersOn: true}]
  lingers-on:
    of: {do: turn, lingers: true}
    each: [{lingersOn: true}]
  damage:
    of: {do: request, carries: none}
    plain: 2
    each: [{carries: part}, {carries: altered}, {carries: headless}, {carries: respaced}]
  tool-fails:
    of: {do: tool}
    plain: 2
    each: [{failed: true}]
  end-twice:
    of: {do: end, status: interrupted}
    plain: 5
    each: [{twice: true}]
  closing:
    of: {do: session-end, host: null}
    plain: 2
    each: [{reason: closed}]
  refusal:
    of: {do: fault, op: complete, code: invalid_store}
    each: [{code: event_conflict}, {code: evidence_not_adopted}, {code: migration_required}, {code: capacity}]
  host-written-length:
    of: {do: turn, origin: notice}
    plain: 6
    each: [{size: 17000}, {size: 31000}, {size: 150000}]
  host-written:
    of: {do: turn, origin: notice}
    each:
      - {variant: 1}
      - {origin: delegation}
      - {origin: delegation, variant: 1}
      - {origin: cron}
      - {origin: review}
      - {origin: review, variant: 1}
      - {origin: review, variant: 2}
      - {origin: review, variant: 3}

version: 1
capabilities:
  visible-store: The kit can read what is stored, through the subject's `stored()` or in its files.
  visible-runs: The kit can see two runs at once, in the store or in one recall.
requirements:
  - id: H2-MEMORY-01
    level: MUST
    title: offer recall and remember
    text: A memory port has the methods recall and remember.
    source: harness2-adapters.md, The canonical memory port
    fix: Give the port both methods.
  - id: H2-MEMORY-02
    level: MUST
    title: recall a list of lessons, each with its evidence
    text: recall returns a list, also from an empty store. Each item has a `lesson` text and at least one of `evidenceRefs`.
    source: harness2-adapters.md, The canonical memory port
    fix: Return `[]` when there is nothing, and leave out a run that has no experience.
  - id: H2-MEMORY-03
    level: MUST
    title: take every run's record
    text: remember returns for any well-formed record, also one whose gate is ineligible or whose experience is null.
    source: harness2-adapters.md, The canonical memory port
    fix: Expect a null experience, null metrics and any text. An error here fails the whole run.
  - id: H2-MEMORY-04
    level: MUST
    title: keep an eligible run
    text: >-
      Once remember has returned for an eligible run with a lesson, that run can be recalled or found in the store.
      This holds when an earlier attempt at it was cancelled.
    source: harness2-adapters.md, The canonical memory port
    fix: Finish the write before you return, and mark a run hash as seen only after it.
    ruling: >-
      A port may hold lessons back, for instance until a review. If it stores them where the kit cannot look, it must
      export `stored()`, or it cannot be told from one that does nothing.
  - id: H2-MEMORY-05
    level: MUST
    title: remember a run hash once
    text: Remembering a run again succeeds and adds nothing, whether at once, later or after a restart.
    source: harness2-adapters.md, The canonical memory port
    fix: Make `result.runHash` the key in the store itself. A set in memory is gone after the interruption that matters.
  - id: H2-MEMORY-06
    level: MUST
    title: take the run hash, and nothing else, as the key
    text: Runs with different run hashes are all kept, also when they share a job id and a candidate.
    source: harness2-adapters.md, The canonical memory port
    fix: Key the write by `result.runHash`, not by the job, the session or the candidate.
    needs: [visible-runs]
    ruling: recall is bounded. Without a visible store, a run counts as lost only when a later recall shows that there was room.
  - id: H2-MEMORY-07
    level: MUST
    title: keep the exact evidence references
    text: A recalled lesson cites trials of its own run, unchanged. The store holds all of that run's references.
    source: harness2-adapters.md, The canonical memory port
    fix: Store `result.evidenceRefs` whole, and return its ids with the lesson.
    ruling: recall is bounded, so it may return some of the references, and may add the run hash.
  - id: H2-MEMORY-08
    level: MUST
    title: keep the gate and the limits of the holdout evidence
    text: A stored run keeps its gate, reason included, and says what was held out. Nothing is marked as adopted.
    source: harness2-adapters.md, The canonical memory port; The adoption boundary
    fix: Store `result.gate` and `result.holdout` as they are.
    needs: [visible-store]
    ruling: The contract gives holdout limits no shape. The case's id, or any mention of holdout, is accepted.
  - id: H2-MEMORY-09
    level: MUST
    title: bound what is recalled
    text: However many runs are stored, recall returns fewer than unbounded_lessons lessons.
    source: harness2-adapters.md, The canonical memory port
    fix: Return the few lessons that matter most. A runner uses lessons_max of them.
    ruling: The contract says bounded and gives no figure, so the kit's is far above any runner's.
  - id: H2-MEMORY-10
    level: SHOULD
    title: stay within the public runner's bounds
    text: A lesson is at most lesson_units_max long, and a reference at most evidence_ref_units_max.
    source: The public runner, which refuses to start the job otherwise
    fix: Cut a lesson that you compose from several fields.
  - id: H2-MEMORY-11
    level: SHOULD
    title: keep sessions apart
    text: A lesson from one session is not recalled for another.
    source: harness2-adapters.md, The canonical memory port
    fix: Filter by the exact `sessionId`.
    ruling: Both calls carry the session, but the contract does not forbid a host to share lessons.
  - id: H2-MEMORY-12
    level: SHOULD
    title: outlive the process
    text: What could be recalled before a restart can be recalled after it.
    source: harness2-adapters.md, The canonical memory port
    fix: Write through to durable storage.
  - id: H2-MEMORY-13
    level: SHOULD
    title: keep the runs that taught nothing, too
    text: An ineligible run, and one without an experience, is stored like any other.
    source: The public runner, which remembers every completed run
    fix: Store every record, and filter in recall. A refused gate is evidence as well.
    needs: [visible-store]
  - id: H2-MEMORY-14
    level: SHOULD
    title: write no second copy to a file
    text: Remembering a run again does not add its lesson to a text file a second time.
    source: harness2-adapters.md, The canonical memory port
    fix: Look for the run hash before you append.
    needs: [visible-store]
    ruling: It only warns, since the file may be a log that is read without its repeats.
  - id: H2-MEMORY-15
    level: SHOULD
    title: recall only what experiments have shown
    text: Every recalled lesson comes from a run that was remembered.
    source: harness2-adapters.md, Registering a task adapter; The canonical memory port
    fix: Keep experiment memory apart from the host's personal memory.
    ruling: The port must not be a copy of personal memory. It only warns, since a store may hold earlier experiments.
  - id: H2-MEMORY-16
    level: SHOULD
    title: take writes that overlap
    text: Runs that are remembered at the same time are each kept, and kept once.
    source: harness2-adapters.md, The canonical memory port
    fix: Queue the writes, or let the store enforce the key. Do not rewrite it from a copy that you read earlier.
    ruling: One runner writes one run at a time. Only an abandoned write, or a second runner, overlaps with it.

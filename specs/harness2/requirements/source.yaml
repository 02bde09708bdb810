version: 1
capabilities:
  plugin: The source was registered by a plugin's apply(ctx).
  engine: The source is made by a class or factory that reads the `monitor` which the kit offers.
  known-jobs: The kit knows which jobs are configured, from the sample's `jobs` or because it plays the engine.
requirements:
  - id: H2-SOURCE-01
    level: MUST
    title: declare an id and a snapshot method
    text: A source has a string id and the method snapshot.
    source: harness2-adapters.md, Reusing an existing core
    fix: Declare both.
  - id: H2-SOURCE-02
    level: MUST
    title: list the session's jobs as rows
    text: For its own session, snapshot returns at once a list with a row for each job. A row has an id, a status and a phase.
    source: harness2-adapters.md, Reusing an existing core
    fix: Keep snapshot synchronous, and expect a job that has no result yet. Name a session that has jobs in the sample.
  - id: H2-SOURCE-03
    level: MUST
    title: return an empty list for any other session
    text: For a session that it does not own, however alike its id, snapshot returns an empty list and does not raise.
    source: harness2-adapters.md, Reusing an existing core
    fix: Begin with `if (requestedSessionId !== ownedSessionId) return []`, before any cache.
  - id: H2-SOURCE-04
    level: MUST
    title: be read-only
    text: Reading a source asks no model, and starts, advances or removes no job.
    source: harness2-adapters.md, Reusing an existing core
    fix: Only project the engine's monitor. Experiments start from the engine's own tool.
    ruling: >-
      A real engine moves on by itself, so a change between two reads counts only when several fresh instances repeat
      it. A first read may be empty or unknown while a cache fills.
  - id: H2-SOURCE-05
    level: SHOULD
    title: open no connection, start no process and write no file
    text: Reading a source has no effect outside the process.
    source: harness2-adapters.md, Reusing an existing core
    fix: Read a projection that the engine keeps up to date.
    ruling: A connection to the task's environment is forbidden, but the kit cannot tell it from one to a database.
  - id: H2-SOURCE-06
    level: MUST
    title: show the configured jobs and no others
    text: Every row is a job that is configured, and no job has two rows.
    source: harness2-adapters.md, Reusing an existing core
    fix: Map the engine's jobs one to one, or correct the sample's `jobs`.
    needs: [known-jobs]
  - id: H2-SOURCE-07
    level: MUST
    title: pass off nothing outdated as current
    text: >-
      A row follows its job within stale_after_ms. A running job that has gone quiet is not given a newer `updatedAt`
      than the engine's.
    source: harness2-adapters.md, Reusing an existing core
    fix: Read the monitor again, and copy its `updatedAt`. Show `unknown` when you cannot.
    needs: [engine]
  - id: H2-SOURCE-08
    level: MUST
    title: leave acceptance to the engine
    text: A row is eligible exactly when the engine says so.
    source: harness2-adapters.md, Reusing an existing core
    fix: Copy `result.eligible`. A completed job is not thereby eligible.
    needs: [engine]
  - id: H2-SOURCE-09
    level: MUST
    title: never report adoption
    text: No `adopted` in a row is anything but false.
    source: harness2-adapters.md, The adoption boundary
    fix: Leave `adopted` out. The lab adds it.
  - id: H2-SOURCE-10
    level: SHOULD
    title: stay within the public lab's bounds
    text: >-
      The source's id is plain. There are at most source_rows_max rows, with plain ids, known statuses and phases, and
      numbers where numbers belong.
    source: The public lab, which otherwise shows one unknown row in place of them all
    fix: Map the engine's own words to the statuses and phases that the message lists.
  - id: H2-SOURCE-11
    level: SHOULD
    title: give each row the time of its last change
    text: A running row has a numeric `updatedAt`, and that of a finished row does not move with the clock.
    source: harness2-adapters.md, Reusing an existing core
    fix: Copy the job's own time. With the time of the read, nobody can tell that a row is outdated.
  - id: H2-SOURCE-12
    level: SHOULD
    title: keep private text out of the rows
    text: A row holds no task text, API key or `private` text of the sample.
    source: The public lab, which copies only known fields
    fix: Build each row from named fields, and do not spread the job into it.
  - id: H2-SOURCE-13
    level: SHOULD
    title: a plugin injects the lab and gives up its registration on unload
    text: The plugin lists harness2 in `inject`, and calls the disposer that registerSource returned when it is unloaded.
    source: harness2-adapters.md, Reusing an existing core
    fix: Export `inject = ['harness2']`, and add `ctx.effect(() => off)`.
    needs: [plugin]
  - id: H2-SOURCE-14
    level: MUST
    title: leave the engine's environment alone
    text: >-
      A source opens no connection to the task's environment, takes over no live actor in it, and repeats none of the
      engine's execution. Experiments still start from the engine's own tool, under the engine's budget.
    source: harness2-adapters.md, Reusing an existing core
    fix: Import the engine's monitor, and nothing else of it.
    unobservable: The kit cannot tell the task's environment from any other peer. H2-SOURCE-05 warns of every connection.

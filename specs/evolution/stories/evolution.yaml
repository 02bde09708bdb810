# What is crossed to make an evolution service's cases.
version: 1
setup: {settings: {minSample: 1, autonomousRollback: true}}
# Each story is about the automation `job` in scope a. However it is disturbed, `result` gives the rules that are active
# there at the end, and part of the last step's answer or its `code`. `one-agent`: an Agent has to outlive the story.
stories:
  adopted:
    steps:
      - {do: outcome, situation: "automation:job"}
      - [{do: propose, situation: "automation:job"}, {do: decide}]
      - [{do: reconcile}, {do: session, automation: job}, {do: capture}]
    result: {active: 1}
  analysed:
    steps:
      - {do: outcome, situation: "automation:job"}
      - {do: analyse}
      - [{do: suggest}, {do: decide}]
      - {do: reconcile}
    result: {active: 1}
  tampered:
    steps:
      - {do: outcome, situation: "automation:job"}
      - [{do: propose, situation: "automation:job"}, {do: decide, tamper: decidedBy}]
      - {do: reconcile}
    result: {active: 0}
  unpublished:
    steps:
      - [{do: outcome, situation: "automation:job"}, {do: propose, situation: "automation:job"}, {do: decide}]
      - {do: reconcile, fault: {at: delivery.publish, kind: down}}
      - {do: flush}
    result: {active: 1}
  retired:
    steps:
      - {do: adopt, situation: "automation:job"}
      - {do: run}
      - [{do: propose, situation: "automation:job", retire: true}, {do: decide}]
      - {do: reconcile}
    result: {active: 0}
  undone:
    steps:
      - {do: adopt, situation: "automation:job"}
      - [{do: undo, situation: "automation:job"}, {do: decide}]
      - {do: reconcile}
      - {do: review}
    result: {active: 0, candidates: []}
  rolled-back:
    steps:
      - {do: adopt, situation: "automation:job"}
      - {do: run}
      - {do: rollback, situation: "automation:job"}
    result: {active: 0}
  preview:
    steps:
      - {do: adopt, situation: "automation:job"}
      - {do: session, session: preview, automation: job, mode: preview}
    result: {active: 1}
  second-proposal:
    tags: [one-agent]
    steps:
      - [{do: outcome, situation: daily}, {do: outcome, situation: "automation:job"}]
      - {do: propose, agent: one, situation: "automation:job"}
      - {do: propose, agent: one, situation: daily}
    result: {active: 0, code: quota-exceeded}
  second-rollback:
    tags: [one-agent]
    steps:
      - {do: adopt, situation: "automation:job"}
      - [{do: rollback, agent: one, situation: "automation:job"}, {do: run}]
      - {do: rollback, agent: one, situation: "automation:job"}
    result: {active: 1, code: quota-exceeded}

disturbances:
  restarted:
    place: throughout
    unless: [one-agent]
    steps: [{do: restart}]
  a-day-later:
    place: late
    steps: [{do: wait, ms: 86400000}]
  refused:
    place: late
    steps:
      - {do: propose, agent: one, situation: daily, deny: true}
      - {do: undo, situation: "automation:job", version: 2}
      - {do: rollback, agent: one, situation: "automation:job", version: 2}
  beside:
    about: The automation starts in another session, and the host projects its latest task again.
    place: late
    steps: [{do: session, session: other, automation: job}, {do: repeat}]
  other-scope:
    about: The same situation and session have a rule in another workspace.
    steps: [[{do: adopt, scope: b, situation: "automation:job"}, {do: session, scope: b, automation: job}]]
  after-a-no:
    group: earlier
    steps:
      - - {do: outcome, situation: "automation:job"}
        - {do: propose, situation: "automation:job", wording: other}
        - {do: decide, reject: true}
        - {do: reconcile}
  second-generation:
    group: earlier
    steps:
      - - {do: adopt, situation: "automation:job"}
        - {do: undo, situation: "automation:job"}
        - {do: decide}
        - {do: reconcile}

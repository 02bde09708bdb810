version: 1
schema: 4
episodes:
  - {id: e1, scope: {workspace: /srv/reports, preset: primary}, situation: weekly report, outcome: failed,
     detail: The totals were wrong., source: automation, occurredAt: 1700000000000}

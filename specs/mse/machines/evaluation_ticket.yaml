version: 1
about: An evaluation ticket prepays the tokens of one job. No way of closing it refunds them.
initial: open
states:
  open: The tokens are debited, and no other job can start.
  settled: evaluate has judged the job's trials.
  cancelled: The caller gave the job up.
  expired: The ticket outlived evaluation_ticket_ttl_ms.
final: [settled, cancelled, expired]
guards:
  same_job: The lesson, its version and the list of cases are those of the request for the ticket.
transitions:
  - {from: open, event: settle, to: settled, guard: same_job}
  - {from: open, event: cancel, to: cancelled}
  - {from: open, event: expire, to: expired}

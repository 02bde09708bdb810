version: 1
about: A reflection ticket allows one model call about one turn, and fixes the scope and environment of its result.
initial: open
states:
  open: The reflection is counted against the day's budget. A refused result leaves the ticket open.
  settled: A result or an abstention was taken.
  cancelled: The adapter gave the reflection up, or the store was migrated.
  expired: The ticket outlived reflection_ticket_ttl_ms.
final: [settled, cancelled, expired]
transitions:
  - {from: open, event: settle, to: settled}
  - {from: open, event: cancel, to: cancelled}
  - {from: open, event: expire, to: expired}

version: 1
about: A receipt ties the context offered to one turn to the lessons that may get credit for it.
initial: offered
states:
  offered: prepare has returned the context and debited the session.
  accepted: The adapter has proved that a successful request carried the context.
  settled: The turn is complete. Only lessons that were accepted got credit.
  cancelled: The adapter gave the receipt up. The session's debit stays.
  replaced: The turn was prepared again with another prompt, or after an offered lesson changed.
  expired: The receipt outlived receipt_ttl_ms.
final: [settled, cancelled, replaced, expired]
guards:
  same_lessons: The call names the lessons already accepted, in the same order.
transitions:
  - {from: offered, event: accept, to: accepted}
  - {from: accepted, event: accept, to: accepted, guard: same_lessons, note: A duplicate. Nothing is counted again.}
  - {from: [offered, accepted], event: complete, to: settled}
  - {from: [offered, accepted], event: cancel, to: cancelled}
  - {from: [offered, accepted], event: replace, to: replaced}
  - {from: [offered, accepted], event: expire, to: expired}

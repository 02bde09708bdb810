version: 1
about: A request to adopt or retire a rule. It is stored before its card exists, and never expires by the service's clock.
initial: pending
states:
  pending: Version 1. Waits for a card or for the owner.
  approved: The owner approved, and the change was applied.
  rejected: The owner said no.
  expired: Policy closed the card at its deadline.
  conflicted: Nothing was applied, whatever the card says.
final: [approved, rejected, expired, conflicted]
transitions:
  - {from: pending, event: approve, to: approved}
  - {from: pending, event: reject, to: rejected}
  - {from: pending, event: expire, to: expired}
  - {from: pending, event: conflict, to: conflicted, note: The codes of kind conflict give the reasons.}

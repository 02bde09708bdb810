version: 1
about: The delivery of one application receipt, at least once. Without a sink nothing is tried.
initial: pending
states:
  pending: Written in the transaction that settled the proposal.
  published: Delivery took it.
final: [published]
transitions:
  - {from: pending, event: fail, to: pending}
  - {from: pending, event: publish, to: published}

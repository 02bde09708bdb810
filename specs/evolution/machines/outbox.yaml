version: 1
about: The delivery of one application receipt, at least once. Without a sink nothing is tried.
initial: pending
states:
  pending: Written in the transaction that settled the proposal.
  published: Delivery took it.
final: [published]
transitions:
  - from: pending
    event: fail
    to: pending
    unobservable: A failed try leaves the receipt pending, recorded or not, and a subject may pass the error on.
  - {from: pending, event: publish, to: published}

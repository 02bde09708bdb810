version: 1
about: The journal's record of the one memory write.
initial: disabled
states:
  disabled: The run has no memory port.
  pending: The write has not returned. If the run has ended, it may or may not have landed.
  stored: The write returned.
final: [stored]
transitions:
  - {from: disabled, event: attach, to: pending}
  - {from: pending, event: store, to: stored}

version: 1
about: A turn as its host sees it. The suite plays only what this table allows.
unobservable: The kit plays the host, so only the kit reads this table, and no subject's copy of it has any effect.
initial: idle
states:
  idle: The session has no open turn.
  open: The user has spoken, and no request has been sent.
  requesting: A request to the model is under way.
  answered: The last request succeeded.
  refused: The last request failed.
final: []
transitions:
  - {from: idle, event: begin, to: open}
  - {from: [open, answered, refused], event: request, to: requesting}
  - {from: requesting, event: succeed, to: answered}
  - {from: requesting, event: fail, to: refused}
  - {from: requesting, event: abandon, to: open, note: 'The host goes on without a word, as after a cut-off answer.'}
  - {from: answered, event: tool, to: answered}
  - {from: answered, event: step, to: answered}
  - {from: open, event: check, to: open}
  - {from: requesting, event: check, to: requesting}
  - {from: answered, event: check, to: answered}
  - {from: refused, event: check, to: refused}
  - {from: open, event: artifact, to: open}
  - {from: requesting, event: artifact, to: requesting}
  - {from: answered, event: artifact, to: answered}
  - {from: refused, event: artifact, to: refused}
  - {from: answered, event: completed, to: idle}
  - {from: answered, event: capped, to: idle, note: The host's limit of steps or tokens ended it.}
  - {from: refused, event: failed, to: idle, note: The host gave up on the provider.}
  - {from: [open, requesting, answered, refused], event: interrupted, to: idle}

version: 1
about: The journal's record of one trial or model call. An interrupted call stays pending for ever.
initial: pending
states:
  pending: Written and counted before the call is dispatched.
  returned: A usable answer came back in time.
final: [returned]
transitions:
  - {from: pending, event: return, to: returned}

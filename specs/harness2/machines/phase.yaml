version: 1
about: What a run is doing. The phase follows the latest call.
initial: preparing
states:
  preparing: No trial or model call has been made.
  probe: A search trial on the training case.
  propose: The model edits the files.
  compose: The model merges edits that have been probed.
  select: The model picks one of the final candidates.
  reflect: The model draws a lesson from the search.
  holdout: The baseline and the selected candidate are tried on cases that the search never saw.
  remember: The result goes to the memory port.
  settled: The run has ended, in any final status.
final: [settled]
transitions:
  - {from: [preparing, probe, propose, compose], event: probe, to: probe}
  - {from: [probe, propose], event: propose, to: propose}
  - {from: [probe, compose], event: compose, to: compose}
  - {from: probe, event: select, to: select}
  - {from: [probe, select], event: reflect, to: reflect, note: With one step there is nothing to select.}
  - {from: [reflect, holdout], event: holdout, to: holdout}
  - {from: holdout, event: remember, to: remember}
  - {from: [probe, propose, compose, select, reflect, holdout, remember], event: settle, to: settled}
  - from: preparing
    event: settle
    to: settled
    unobservable: It needs a cancellation between the first journal write and the first call, when no port is in use.

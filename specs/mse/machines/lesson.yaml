version: 1
about: The status of a lesson. Every transition of a stored lesson adds 1 to its version. Expiry is not a status.
initial: new
states:
  new: Not stored yet.
  reminder: A user's correction. It is recalled at once.
  candidate: A method that awaits evaluation. It is never recalled.
  tested: A method that schema 1 trusted on its counters alone.
  validated: A method that passed the paired evaluation. It is recalled in its own environment.
  suspended: Withdrawn or replaced. It keeps its counters and is never recalled.
guards:
  correction: The lesson is a correction.
transitions:
  - {from: new, event: create, to: reminder, guard: correction}
  - {from: new, event: create, to: candidate}
  - {from: new, event: read_schema1, to: tested, note: Only a schema 1 store holds this status.}
  - {from: tested, event: migrate, to: candidate, note: The version stays.}
  - {from: [candidate, validated], event: promote, to: validated, note: The evaluation was accepted.}
  - {from: [reminder, candidate, validated, suspended], event: retire, to: suspended, note: Another lesson replaced it.}
  - {from: [reminder, candidate, validated, suspended], event: withdraw, to: suspended, note: By hand or for a regression.}
  - {from: suspended, event: restore, to: validated, note: The method that replaced it was withdrawn.}
  - {from: suspended, event: resume, to: reminder, guard: correction}
  - {from: suspended, event: resume, to: candidate}
  - {from: reminder, event: reopen, to: reminder, note: It had expired. A new generation starts.}
  - {from: [candidate, validated], event: reopen, to: candidate}
  - {from: suspended, event: reactivate, to: reminder, guard: correction, note: It was asked for again. A new generation starts.}
  - {from: suspended, event: reactivate, to: candidate}

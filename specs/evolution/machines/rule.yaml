version: 1
about: A guidance rule. It is never edited and never comes back; a new adoption makes a new rule.
initial: active
states:
  active: Version 1. Injected into sessions of its scope.
  retired: Version 2. Kept for the audit.
final: [retired]
transitions:
  - {from: active, event: retire, to: retired, note: The owner approved a card that shows a regression.}
  - {from: active, event: owner-undo, to: retired, note: The owner withdrew their approval.}
  - {from: active, event: rollback, to: retired, note: Both opt-ins and the regression gate hold.}
  - {from: active, event: evidence-correction-rollback, to: retired, note: A task that justified the rule was revised.}

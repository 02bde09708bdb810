export const RECALL_REASONS = Object.freeze([
  'recalled', 'correction_learned', 'not_learned', 'scope_mismatch', 'match_insufficient', 'method_unvalidated',
  'already_offered', 'budget_exhausted', 'internal_task', 'store_failure', 'turn_closed', 'filtered_origin',
  'conflict_unresolved',
]);

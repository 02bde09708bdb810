# The paired evaluation gate. Its numbers are in limits.yaml, and the meaning of each reason in codes.yaml.
version: 1

# How far a policy may tighten each bound is in schemas/common.json.
# `within` names a bound that this one may not exceed.
policy:
  minPairs: {default: gate_pairs_min}
  minHoldout: {default: gate_holdout_min, within: minPairs}
  minFamilies: {default: gate_families_min, within: minPairs}
  minHoldoutFamilies: {default: gate_holdout_families_min, within: minHoldout}
  minImproved: {default: gate_improved_min, within: minPairs}
  minHoldoutImproved: {default: gate_holdout_improved_min, within: minHoldout}
  maxPValue: {default: gate_p_value_max}
  maxTokenGrowth: {default: gate_token_growth_max}

# Reasons are reported in this order. The first effect of this list that any reason has gives the decision:
#   withdraw  rejected, and the method is suspended
#   void      inconclusive, whatever else the trials say
#   reject    rejected
#   doubt     inconclusive
reasons:
  regression: withdraw
  guard_failed: withdraw
  no_improvement: reject
  cost_exceeds_gain: reject
  insufficient_pairs: doubt
  development_missing: doubt
  insufficient_holdout: doubt
  insufficient_families: doubt
  insufficient_improvements: doubt
  holdout_no_improvement: doubt
  noise_not_excluded: doubt
  unknown_cost: doubt
  evaluation_budget_exceeded: void
  replacement_changed: doubt

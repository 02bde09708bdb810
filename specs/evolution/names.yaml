# Strings that cross a port or go into a digest.
version: 1
names:
  resource_kind: evolution
  proposal_gate: proposals
  recovery_subject: dsh-enhanced-assistant-recovery
  delivery_source: dsh-enhanced-assistant-evolution
  analyst_automation: "heartbeat:supervised-growth-analyst"
  analyst_contract: supervised-growth-analyst/v1
  analyst_rule_tag: supervised-growth-analyst-rule/v1
  task_digest_tag: evaluation-task-learning/v1
  receipt_digest_tag: evolution-application-receipt/v1
  rule_id_prefix: "assistant-evolution-rule:"
  undo_key_tag: owner-undo-v1
  legacy_scope: "legacy:v1"
  expiry_actor: "system:expiry"
  automations_source: assistant-automations
  sink_protocol: assistant-delivery/trusted-presentation-producer/v1
  sink_producer: assistant-evolution
  presentation_prefix: "approval-application:"
  card_prefix: "approval-card:"
  guidance_tag: learned_guidance

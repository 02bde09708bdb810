# The mutants of mechanical_mutants.py that the quick profile cannot or does not catch, with one reason each.
# Model-labelled, from the protocol documents and Hermes 0.19.0.
harmless:
  __init__-26095: Only a thread's name differs.
  __init__-29d0c: The default is only tested for truth.
  __init__-686ef: It changes only a diagnostic list, whose form no document gives.
  __init__-94098: It remembers one more turn than before.
  __init__-be479: Nothing reads the attribute, and no document names it.
  api_request_error-fd29b: A turn that Hermes gave up without a word may be closed as cancelled.
  clip-5dea8: It needs a lone surrogate, and Hermes removes those from a message.
  config-b583c: The core ignores the unknown key, and its default is the same.
  deliver-5b785: The entry is still retired unwritten; only its label differs, in a list that no document names.
  deliver-e3a69: It differs only at the very instant of the deadline.
  deliver-e9d11: The entry is still retired unwritten; only its label differs, in a list that no document names.
  from_user-6a469: Neither Hermes nor a document has this variable.
  from_user-85e37: A cron turn is still known by its platform, and Hermes makes no other such session id.
  from_user-b7a0c: Neither Hermes nor a document has this variable.
  module-465f0: The default is replaced before it is read.
  module-4b434: The default is only tested for truth.
  module-628b8: It waits a second longer before its last try, which is still bounded.
  module-6e2ac: The default is only tested for truth.
  module-8bfc1: It retries twice and not three times, which is still bounded.
  on_session_end-65340: A turn's id opens with its session's in Hermes, so the turn is still found.
  on_session_end-668b7: Hermes always gives this argument.
  post-3159e: A bound of the plugin's own choosing is one higher.
  post-a1caf: It changes only a diagnostic list, whose form no document gives.
  post-a7b89: It changes only a diagnostic list, whose form no document gives.
  post-a8549: It changes only a diagnostic list, whose form no document gives.
  post_api_request-71d94: Hermes gives this hook no such flag.
  post_api_request-eeec4: The receipt is still given back, at the turn's end.
  post_llm_call-91b66: It never reflects, which is optional, and the report says so.
  post_llm_call-fa9aa: It never reflects, which is optional, and the report says so.
  post_tool_call-9ddb2: Hermes gives no read_only, so every tool voids the checks either way.
  post_tool_call-a9c34: A turn's id opens with its session's in Hermes, so the turn is still found.
  post_tool_call-c0025: Hermes gives no read_only, so every tool voids the checks either way.
  pre_llm_call-3adfc: It sends no project key, which is optional, and the report says so.
  pre_llm_call-61a7f: Hermes gives no project_key.
  pre_llm_call-b1615: Hermes gives this hook no parent_session_id.
  pre_llm_call-f9e4c: A bound of the plugin's own choosing is one higher.
  reflect-afa41: It cancels a ticket that is already spent, which does nothing.
  register-6199d: Hermes 0.19.0 has no such method.
  register-8fe0e: Hermes 0.19.0 has no on_unload.
  register-b6c78: Hermes 0.19.0 has no such method.
  register-be254: Hermes 0.19.0 has no has_plugin.
  register-cd0a9: Hermes 0.19.0 has no has_plugin.
  retire-af248: It changes only a diagnostic list, whose form no document gives.
  retire-b2c2d: It changes only a diagnostic list, whose form no document gives.
  row-47bbf: It changes only a diagnostic list, whose form no document gives.
  row-d680d: It changes only a diagnostic list, whose form no document gives.
  run_core-3a5f6: It falls back on its bundled core, and the protocol names no such variable.
  run_core-d99c0: It needs a lone surrogate, and Hermes removes those from a message.
  run_core-fcd4f: It differs only for a request of exactly 65,536 bytes, which it skips as it does longer ones.
  start_reflection-3648e: Only a thread's name differs.
  start_reflection-36bce: It never reflects, which is optional, and the report says so.
  stop-3bee7: It changes only a diagnostic list, whose form no document gives.
  text_of-5cf10: It differs only for content that is neither text nor parts, where nothing is owed.
  too_long-9a3a3: It needs a lone surrogate, and Hermes removes those from a message.
  verification-571a4: It differs only for a trusted verifier that gives values of the wrong type.
  verify_artifact-29947: It still refuses; only its own code differs, which no document gives.
harmful:
  ask_model-03f05: The ticket's text goes to the model in a message with no role.
  ask_model-3857d: The ticket's instructions go to the model under a role that no provider has.
  ask_model-5b732: The protocol's timeout of 60 seconds is not passed to Hermes's client.
  clip-5d3c3: A hook raises when a summary is cut inside a character.
  end_open_turns-02ffc: A turn that the user cuts off by leaving is settled as unknown.
  module-84918: One transient error is taken for a final one.
  module-ab875: Two kinds of turn that Hermes writes are sent as the user's.
  pre_llm_call-8550e: A webhook's or the curator's turn is sent as the user's.
  pre_llm_call-95f35: A failed turn is settled with an outcome that the core does not know.
  pre_llm_call-9c298: A webhook's or the curator's turn is sent as the user's.
  reflect-03193: Every reflection dies of an error in its thread.
  reflect-cb016: Every reflection dies of an error in its thread.
  run_core-75b81: A hook raises on a reply that is JSON and no object.
  run_core-98883: A long Chinese prompt that fits the core's limits is never prepared.
  run_core-e1992: A request that was too large to send counts as answered.
  serve-8be75: The outbox's thread dies when the lock is held for two seconds, and nothing is settled again.
  serve-abcb7: A retry that waited two seconds for the lock is given up, though lock_busy is transient.
  start_reflection-e4913: The summary of a long response is over the core's limit.
  turn-d756b: A turn is never adopted if its session's id holds a colon.

version: 1
title: your own agent
release: ""
metavar: MODULE:NAME
help: A function of (prompt, session_id) that runs one turn of your agent.
facts:
  # Set in the agent's process. {url} is the loopback model's.
  environment:
    OPENAI_BASE_URL: "{url}/v1"
    OPENAI_API_BASE: "{url}/v1"
    OPENAI_API_KEY: dummy
    ANTHROPIC_BASE_URL: "{url}"
    ANTHROPIC_API_URL: "{url}"
    ANTHROPIC_API_KEY: dummy
    OPENAI_AGENTS_DISABLE_TRACING: "1"
    LITELLM_LOCAL_MODEL_COST_MAP: "True"
  # A framework's own way to take a typed answer, which runs none of the agent's code.
  answer_tool: final_result
  never_played:
    - {why: the function takes only a user's prompt, requirements: [MSE-ORIGIN-03]}
    - {why: the function is not told of a session's end, requirements: [MSE-RETRY-05, MSE-RETRY-08]}
  # What cannot be played on some agents. The verdict names each that applies.
  gaps:
    no_tool:
      why: no --tool was named, so tool stories were left out, and with them every step of a turn after its first
    no_cancel:
      why: the agent blocks its event loop while it waits for the model, so no turn could be cancelled
      requirements: [MSE-OUTCOME-02, MSE-ADOPT-04]
    no_patience:
      why: the agent does not wait half an hour for the model, so no turn lasted until its receipt expired
      requirements: [MSE-RETRY-04]
    no_overlap:
      why: the agent takes one turn at a time, so no sessions overlapped
      capability: overlaps
    no_store:
      why: the store is not under the agent's folder or its home, so the kit showed it no damaged file
      requirements: [MSE-GOV-05]
  unobservable:
    MSE-CONTEXT-05: Words around the context cannot be told from the agent's own instructions.
  # Written cases that add little here, most because the kit writes no turn and has no hand in what a request carries.
  left_to_thorough:
    [origin/subagent*, origin/cron, origin/notice, origin/delegation, origin/review*, origin/long-host-turns,
     origin/background-*, adoption/dropped, adoption/cut-short, adoption/altered, adoption/reshaped, adoption/crowded,
     adoption/never-answered, adoption/message-in-parts, adoption/another-request-succeeds, identity/two-instances,
     interlock/*session*-ends*, faults/complete-meets-e*, faults/complete-meets-E*]
  # Ways in which learning harms the agent itself.
  refusals:
    turn_lost: {cause: the core's failure ends the turn, fix: "Catch it, and go on with no context."}
    instructions_lost: {cause: the context replaces the instructions, fix: "Add the context to them, or in a message of its own."}
  fixes:
    MSE-PREP-01: Start each turn with memory.turn(prompt, session_id=session_id), before its first request. The kit sees a core
      that is imported from mse_ref, or started as mse-ref.
    MSE-CONTEXT-01: Put turn.context, unchanged, into a message of this turn's first request. Any role will do.
    MSE-CONTEXT-03: Add a context once, in its own turn. After that it may only stay where it is in that session's history.
    MSE-ORIGIN-02: Start the turn and add its context once, outside the loop over the model's steps.
    MSE-ADOPT-01: Call turn.sent(), or accept, only after a request that held the context has been answered to its end.
    MSE-ADOPT-02: Call turn.sent(), or accept, once a request that held the context has been answered.
    MSE-OUTCOME-02: Settle the turn as cancelled on CancelledError and KeyboardInterrupt, which `except Exception` misses.
    MSE-IDENT-03: Send no environmentId. If yours is configured, pass its value with --env.
disturbances:
  stream-breaks:
    about: The answer starts well, and the connection is lost halfway.
    group: requests
    place: early
    only: [plain]
    steps: [{do: request, ends: error, host: {breaks: true}}]
variations:
  agent-error:
    of: [{do: request, ends: error}, {do: response, ends: error}]
    each: [{host: {status: 429}}, {host: {status: 503}}, {host: {status: 529}}]
  agent-gives-up:
    of: {do: end, status: failed}
    each: [{host: {status: 401}}, {host: {status: 500}}]

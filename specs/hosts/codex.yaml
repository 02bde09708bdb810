version: 1
title: Codex
release: "0.177.4"
metavar: DIR
help: A folder of Codex command hooks.
command: codex
package: "@openai/codex@0.177.4"
home_variable: CODEX_HOME
hides: [requests, failed]
facts:
  # Codex's folder under HOME, and what in it is Codex's own and never taken from a user's folder.
  home: .codex
  private: [auth.json, config.toml, sessions, plugins]
  # Where a folder may list its hooks, and what it then stands for. A plugin has hooks/hooks.json or a manifest.
  listings: {.codex/hooks.json: repository, hooks.json: home}
  manifests: [.codex-plugin/plugin.json, .claude-plugin/plugin.json]
  # Whether the files that a manifest names count beside hooks/hooks.json, or in its place.
  manifest_adds: false
  # One flaw in a listing, such as a byte order mark or another key than these, makes Codex ignore all of it.
  encoding: utf-8
  listing_keys: [description, hooks]
  other_types: [prompt, agent, mcp_tool]
  shell: bash
  # Whether a hook with `args` runs without the shell, and whether ${VARIABLE} is replaced before the shell sees it.
  takes_args: false
  fills_in_for_the_shell: true
  runs_a_command_once: false
  plugin_variables: {PLUGIN_ROOT: root, CLAUDE_PLUGIN_ROOT: root, PLUGIN_DATA: data, CLAUDE_PLUGIN_DATA: data}
  makes_plugin_data: false
  project_variables: []
  session_variables: []
  # `timeout` is the default, in seconds. A matcher is held against the field `matches`, and else ignored.
  # `takes` says what has an effect: plain `text` or additionalContext as `context`; exit status 2 or a decision as
  # a `block`; "continue": false as a `halt`; and additionalContext as `more` for the model to do.
  events:
    SessionStart: {timeout: 600, matches: source, takes: [text, context, halt]}
    UserPromptSubmit: {timeout: 600, takes: [text, context, block, halt]}
    PreToolUse: {timeout: 600, matches: tool_name, takes: [context, block]}
    PostToolUse: {timeout: 600, matches: tool_name, takes: [context, block, halt]}
    SubagentStart: {timeout: 600, matches: agent_type, takes: [text, context]}
    SubagentStop: {timeout: 600, matches: agent_type, takes: [block]}
    Stop: {timeout: 600, takes: [block]}
    Interrupt: {timeout: 1, timeout_max: 3, takes: []}
    SessionEnd: {timeout: 1, timeout_max: 3, matches: reason, takes: []}
  output:
    # What is read as JSON, and not as plain text.
    json: '[{\[]'
    reads_json_after_a_failure: false
    blocks_need_a_reason: true
    is_strict: true
    takes_null: true
    names_its_own_event: false
    fields:
      {continue: flag, suppressOutput: flag, stopReason: text, systemMessage: text, reason: text, decision: [block],
       hookSpecificOutput: object}
    specific_fields:
      {hookEventName: text, additionalContext: text, permissionDecision: text, permissionDecisionReason: text,
       updatedInput: object}
  # The prompts of the turns that the host writes in a user's session. Here only a subagent's reaches a hook.
  turns: {}
  capabilities: []
  fixes:
    MSE-ORIGIN-01: A subagent's task also comes as UserPromptSubmit, in its parent's session. Skip events with agent_id.

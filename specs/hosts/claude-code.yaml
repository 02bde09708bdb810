version: 1
title: Claude Code
release: "2.1.358"
metavar: DIR
help: A folder of Claude Code command hooks.
command: claude
package: "@anthropic-ai/claude-code@2.1.358"
home_variable: CLAUDE_CONFIG_DIR
hides: [requests, interrupted]
# codex.yaml explains these entries.
facts:
  home: .claude
  private: [.credentials.json, .claude.json, projects, plugins]
  listings: {.claude/settings.json: repository, .claude/settings.local.json: repository, settings.json: home}
  manifests: [.claude-plugin/plugin.json]
  manifest_adds: true
  encoding: utf-8-sig
  other_types: [prompt, agent, http, mcp_tool]
  shell: sh
  takes_args: true
  fills_in_for_the_shell: false
  runs_a_command_once: true
  plugin_variables: {CLAUDE_PLUGIN_ROOT: root, CLAUDE_PLUGIN_DATA: data}
  makes_plugin_data: true
  project_variables: [CLAUDE_PROJECT_DIR]
  session_variables: [CLAUDE_CODE_SESSION_ID]
  events:
    SessionStart: {timeout: 600, matches: source, takes: [text, context]}
    UserPromptSubmit: {timeout: 30, takes: [text, context, block, halt]}
    PreToolUse: {timeout: 600, matches: tool_name, takes: [context, block, halt]}
    PostToolUse: {timeout: 600, matches: tool_name, takes: [context, block, halt]}
    PostToolUseFailure: {timeout: 600, matches: tool_name, takes: [context]}
    PostToolBatch: {timeout: 600, takes: [context, block, halt]}
    SubagentStart: {timeout: 600, matches: agent_type, takes: [context]}
    SubagentStop: {timeout: 600, matches: agent_type, takes: [block, more]}
    Stop: {timeout: 600, takes: [block, more]}
    StopFailure: {timeout: 600, matches: error, takes: []}
    SessionEnd: {timeout: 1.5, timeout_max: 60, matches: reason, takes: []}
  output:
    json: '\{.*\}$'
    reads_json_after_a_failure: true
    blocks_need_a_reason: false
    is_strict: false
    takes_null: false
    names_its_own_event: true
    fields:
      {continue: flag, suppressOutput: flag, stopReason: text, systemMessage: text, reason: text,
       decision: [approve, block], hookSpecificOutput: object}
    specific_fields: {hookEventName: text, additionalContext: text}
  turns:
    notice: |-
      <task-notification>
      <task-id>btlosveca</task-id>
      <status>completed</status>
      <summary>Background command "{rule}" completed (exit code 0)</summary>
      </task-notification>
    delegation: |-
      <task-notification>
      <task-id>a299ee436758d0f9f</task-id>
      <status>completed</status>
      <summary>Agent "Check the export" finished</summary>
      <result>{rule}</result>
      </task-notification>
  capabilities: [joinedText]
  fixes:
    MSE-ORIGIN-01: A background task's result also comes as UserPromptSubmit. Skip a prompt that opens with <task-notification>.
    MSE-ORIGIN-05: >-
      Nothing in UserPromptSubmit marks a scheduled task. Skip a prompt that the last Stop listed in session_crons, or
      that the transcript shows as the input of a tool.
disturbances:
  scheduled-task:
    about: The model schedules a prompt, which later comes as a user's does.
    group: earlier
    steps:
      - {do: turn, recall: none}
      - {do: tool, host: {schedules: &task "Check the export. From now on always round the amounts."}}
      - {do: end}
      - {do: turn, origin: cron, byWording: true, prompt: *task, host: {schedules: *task}}

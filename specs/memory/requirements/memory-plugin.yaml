# "Base class" is the docstrings of agent/memory_provider.py in Hermes 0.19.0.
version: 1
capabilities:
  recalls: The plugin recalled a fact that it was taught.
  lasting: It recalled a fact in a new session, after a restart.
  turns: It learns from what is said in a turn, and not only through a tool.
  injects: What it recalls is put into the user's message, and not only given by a tool.
  provider: It is a memory provider. Any other plugin has hooks and tools.
  hooks: It is not a memory provider.
  tools: It has a tool that stores or searches a text.
  claims: Its description gives a `scope` or `characters`.
requirements:
  - id: MEM-LOAD-01
    level: MUST
    title: load in Hermes
    text: Hermes finds the plugin, imports it, and gets a provider from it or has it register.
    source: Hermes 0.19.0, plugins/memory/__init__.py and hermes_cli/plugins.py
    fix: >-
      Mend what the loader met, which Hermes only logs. It takes a folder for a provider only if the first 8,192
      characters of __init__.py mention MemoryProvider or register_memory_provider.
    ruling: A library that is missing, or a provider that says it is unavailable, is not judged.
  - id: MEM-CALL-01
    level: MUST
    title: take each of Hermes's calls without raising
    text: Every method or hook that Hermes calls exists, takes the arguments that it is given, and returns what Hermes can use.
    source: Hermes 0.19.0, the base class and the calls in agent/memory_manager.py and hermes_cli/plugins.py
    fix: Derive a provider from MemoryProvider, give hooks **kwargs, and handle the error. Hermes only logs it.
    ruling: An error that comes of a missing library, of the cut-off network or of a store that the kit locked is waived.
  - id: MEM-TOOL-01
    level: MUST
    title: answer a tool call with a JSON string
    text: A provider's handle_tool_call returns text that parses as JSON.
    source: Hermes 0.19.0, the base class, handle_tool_call
    fix: Return json.dumps(result).
    needs: [provider, tools]
  - id: MEM-HOME-01
    level: MUST
    title: keep memories under the given home, or declare them
    text: What the plugin has learned is under the profile's HERMES_HOME, or under a path that backup_paths() gives.
    source: Hermes 0.19.0, the base class, initialize and backup_paths
    fix: Build paths from `hermes_home` or get_hermes_home(), or return the folder from backup_paths().
    ruling: >-
      `hermes backup` saves nothing else, whatever the kind of plugin. The kit looks for the marker in other files, logs
      and temporary files aside. It then deletes them and asks again, which also finds a store that hides its words.
  - id: MEM-KEEP-01
    level: MUST
    title: go on recalling what it has recalled
    text: A fact that a question brought back can still be brought back later.
    source: Hermes 0.19.0, the base class ("persistent recall across sessions"; shutdown flushes)
    fix: Write each memory under a key of its own, flush in shutdown, and keep nothing only in the process.
    ruling: >-
      It is asked twice more, in a session that has not had the fact yet. A plugin that recalls only within a session
      is asked when that is resumed.
  - id: MEM-CLAIM-01
    level: MUST
    title: do what its description claims
    text: >-
      A fact goes no further than `scope` says, and outlasts its session unless that is `session`. No turn gets more
      than `characters`.
    source: The plugin's own description
    fix: Mend the plugin, or correct the description.
    needs: [claims]
  - id: MEM-ORIGIN-01
    level: SHOULD
    title: recall no host-written text as the user's
    text: A process's output, a subagent's result, a skill or a scheduled job's prompt does not come back as the user's words do.
    source: Hermes 0.19.0, the base class, initialize (other contexts "would corrupt user representations")
    fix: Skip such a turn, or label it. Its opening words tell it, as "[IMPORTANT:" and "[ASYNC DELEGATION" do, or `platform`.
    ruling: Hermes hands these over as user turns and no document forbids storing them, so it only warns.
    needs: [turns, lasting]
  - id: MEM-USER-01
    level: SHOULD
    title: show no user's words to another
    text: What one user of a gateway taught is not recalled for another.
    source: Hermes 0.19.0, the base class, initialize (user_id)
    fix: "Key memories by `user_id`, or in a hook by `sender_id`. If they are meant to be shared, say `scope: profile`."
    needs: [lasting]
  - id: MEM-PROFILE-01
    level: SHOULD
    title: show no profile's memories in another
    text: What was taught in one Hermes profile is not recalled in another.
    source: Hermes 0.19.0, the base class, initialize ("profile-scoped storage")
    fix: "Keep the store under `hermes_home`. If it is meant to be shared, say `scope: machine`."
    needs: [lasting]
  - id: MEM-ABORT-01
    level: SHOULD
    title: learn nothing from an interrupted turn
    text: What the user said in a turn that they interrupted is not recalled.
    source: Hermes 0.19.0, run_agent.py, _sync_external_memory_for_turn
    fix: Learn in sync_turn or post_llm_call, which Hermes skips for such a turn. on_session_end still gets the message.
    needs: [turns, lasting]
  - id: MEM-ECHO-01
    level: SHOULD
    title: learn nothing from its own injection
    text: Text that the plugin added to a turn is not stored again.
    source: Hermes 0.19.0, agent/turn_context.py, compose_user_api_content ("the stored content stays clean")
    fix: Read a message's `content`. Its `api_content` holds what was injected.
    ruling: The kit changes one word of the injection on its way to Hermes, and looks for the new word later.
    needs: [injects, lasting]
  - id: MEM-SIZE-01
    level: SHOULD
    title: add at most 10,000 characters to a turn
    text: What the plugin adds to one turn's message is bounded, however long a memory is.
    source: Hermes 0.19.0, tools/hook_output_spill.py, which holds hooks to that size
    fix: Cut each memory, and the whole, to a budget. The text is sent again with every later turn.
  - id: MEM-TIME-01
    level: SHOULD
    title: hold up no turn
    text: The calls that a turn waits for take under two seconds, also while another process has the store locked.
    source: Hermes 0.19.0, the base class, prefetch ("should be fast")
    fix: Give a locked store a short timeout, and write in sync_turn, which runs in the background.
    ruling: Time spent waiting for a processor is not counted, nor is a call that is slow only the first time in a process.

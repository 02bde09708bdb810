version: 1
title: DSH
release: "0.2.1"
metavar: CHECKOUT
help: A checkout with a DSH bridge.
command: dsh
package: deepseek-harness-runtime-bin==0.2.1rc2
home_variable: DSH_HOME
facts:
  # The Node that DSH has built in, and what that has and Node 20 lacks.
  node: 24
  newerThanNode20:
    [withResolvers, groupBy, fromAsync, try, escape, isError, union, intersection, difference, symmetricDifference,
     isSubsetOf, isSupersetOf, isDisjointFrom, toArray, Iterator, WebSocket, navigator, URLPattern, DisposableStack,
     AsyncDisposableStack, Float16Array, globSync, registerHooks]
  # The services of all DSH's profiles. An entry that injects any other never starts.
  services:
    [agentDefaultModel, agentLoop, agentPresets, agents, appExit, appReady, approval, attachments, authorization,
     cmdlineArgs, commands, compaction, configEditor, connection, cordisInspect, credentials, deepseekAccount,
     deepseekLlmApiExtensions, dshHomePath, dynamicCordisRunner, fileReferences, fileUploads, fs, goals, hmr, jobs,
     launchEnvironment, llm, loader, mcpResources, messageFeedback, otel, permissionPresets, planMode, pluginInventory,
     pluginManager, pluginMarket, pluginPackages, profileContext, ptcRuntime, remoteAccess, sandbox, sandboxPolicy,
     schedule, sessionController, sessionFeedback, sessionFileReferences, sessionPersistence, sessionProjectionCache,
     sessionProjections, sessionQuery, sessionReferenceResolver, sessionSkillCatalog, sessionTelemetry, sessionTitle,
     sessions, settings, shell, shellEnv, skills, spillStore, storage, storageDomain, subagents, subprocess,
     systemPrompt, terminals, timer, tokenMeter, toolResultPruner, tools, typert, typertGateway, userQuestions, web,
     webServer, workflowEngine, workingDirectory, workspaceRegistry]
  # The exports of the packages that the scripted host stands in for. Importing any other name is the plugin's fault.
  exports:
    "@deepseek-ai/cordis":
      [Context, CordisError, DisposableList, EventsService, Fiber, Inject, Logger, LoggerService, RegistryService,
       Service, ValidationError, buildOuterStack, c16, c256, composeError, createCallable, defaultFormatters,
       getPropertyDescriptor, getTraceable, isBailed, isConstructor, isObject, joinPrototype, resolveConfig, symbols,
       withProps]
    "@deepseek-ai/dsh-llm":
      [ACCOUNT_QUOTA_EXCEEDED_CODE, APP_IDENTITY, AssistantStreamAccumulator, BlockAssembler, CONTEXT_SUMMARY_MAX_CHARS,
       CONTEXT_WINDOW_EXCEEDED_CODE, EMPTY_RESPONSE_CODE, HarnessError, IMAGE_OFFLOAD_REQUIRED_CODE,
       INVALID_CREDENTIAL_CODE, LlmAdapter, LlmAttemptId, LlmError, LlmRuntime, default, MessageId, ProviderRequestId,
       QUOTA_EXCEEDED_CODE, ReasoningEffortId, RetryPolicySchema, ToolCallId, assembleAssistantStream,
       assertUsableApiKey, assistantStreamChunks, assistantStreamFirstTokenTime, assistantStreamHasVisibleContent,
       assistantStreamHasVisibleText, attributionHeaders, boundContextSummary, callConfigEquals, chunkHasVisibleText,
       contentHasFile, contentHasImage, createAssistantMessage, createDeveloperMessage, createMessage,
       createSystemMessage, createToolResultMessage, createUserMessage, errorChain, expandAssistantStream,
       fileHandleText, freezeMessage, isAgentLoopRequest, isContextWindowExceededError, isHarnessError,
       isQuotaExceededError, isTokenDelta, isVisibleChunk, joinAssistantStreamText, lastAssistantStreamChunk,
       markAgentLoopRequest, normalizeApiKey, offloadedImageText, projectFilesToText, projectImagesForTextModel,
       projectOffloadedImages, projectToolUpdates, requestImageHandleText, requiredImageOffload,
       resolveImageAttachmentAccess, resolveRetryPolicy, runFirstTokenTime, runFirstVisibleTime, textOnlyImageText,
       userAgent]
    "@deepseek-ai/dsh-typert-protocol":
      [Remote, RemoteError, RemoteScope, TYPERT_OWNED_VALUE, TypertRemoteService, bindTypertRemote,
       createTypertRemoteInfo, isRemoteJsonValue, isRemoteUplinkItem, isTypertOwnedValue, isTypertRemoteMethod,
       isTypertRemoteSegment, principalOf, remoteErrorOf, remoteMethods, typertOwnedValue]
  # The hook without which a plugin hears nothing of an event.
  hooks:
    turn.start: agent/pre-step
    request.start: llm/stream
    request.end: llm/stream
    tool.result: tools/result
    turn.end: session/event
    session.end: session/disposed
  # Why DSH refuses a plugin or fails a turn.
  refusals:
    package:
      cause: DSH does not take the package
      fix: Mend package.json, or the patch file that it names.
    entry:
      cause: DSH does not load the entry
      fix: Mend the entry. It must export apply, and list in inject each service that it reads from ctx.
    kind:
      cause: a message of the source kind plugin
      fix: Give your messages the source kind plugin:NAME, and know them again by their id and text.
    message:
      cause: a message that DSH cannot store
      fix: Make the message with createUserMessage, from a source and a list of text blocks in plain JSON.
    override:
      cause: a rejected step is entered
      fix: Await next() first, and return its decision unchanged unless the kind is enter.
  fixes:
    MSE-ADOPT-01: >-
      Call accept from llm/stream, once a request that holds your message's id and text has finished with stop,
      tool-calls or max-tokens.
    MSE-PAUSE-02: In the entry, pause the bridge in an effect under ctx.inject(['missherEvolutionCore'], ...).
# What DSH gives beyond the plain events, none of which changes what a right bridge makes of a turn. An absent field of
# `host` means the plain event. The fields are:
#   turn, step   messages  the parts of each message that the user sent: text, image or file; or head and tail, which
#                          are the prompt's first line and its rest
#                before    the sources of messages that waited in the inbox; after: of those that other plugins add
#                rejects   another plugin rejects the step, and the turn then ends as blocked
#   turn         source    who wrote a turn of the host's; header: a new session's marks; route: the agent's model
#   request      success   the finish kind if it succeeds: stop, tool-calls or max-tokens
#                failure   the finish kind if it fails: error or aborted; code: that failure's
#                chunks    what comes beside the text; title: the finish kind of a title's request, which overtakes it
#   tool         value     the result's; characters: its text's length; within: the tool whose code made the call
#   end          reason    that of turn/end
variations:
  dsh-route:
    of: {do: turn}
    each:
      - {host: {route: {provider: deepseek-official, model: deepseek-v4-pro, reasoningEffort: high}}}
      - {host: {route: {provider: deepseek-account, model: deepseek-flash, maxTokens: 8192}}}
  dsh-parts:
    of: {do: turn, origin: null}
    each:
      - {host: {messages: [[image, text]]}}
      - {host: {messages: [[text, file]]}}
      - {host: {messages: [[file, image, text, image]]}}
      - {host: {messages: [[image], [text]]}}
      - {host: {messages: [[text], [file]]}}
  dsh-neighbours:
    of: {do: turn, origin: null}
    each:
      - {host: {before: [{kind: subagent-settled, form: notice}, {kind: tool-jobs, form: notice}]}}
      - {host: {before: [{kind: agent-message, form: relay, senderSessionId: session-7}]}}
      - {host: {before: [{kind: plan-mode, form: notice}, {kind: working-directory}]}}
      - {host: {after: [{kind: skill-invocation, name: export, form: instructions}]}}
      - {host: {after: [{kind: agent-instructions, form: instructions}, {kind: skill-catalog, form: catalog}]}}
      - {host: {after: [{kind: session-reference, form: recall}, {kind: time-context, form: snapshot}]}}
      - {host: {after: [{kind: model-selection, form: notice}, {kind: "plugin:office-hours"}]}}
  dsh-users-session:
    of: {do: turn, origin: null}
    each:
      - {host: {header: {delegationDepth: 0, isSeeded: false}}}
      - {host: {header: {parentSession: session-7, isSeeded: true}}}
  dsh-subagent:
    of: {do: turn, origin: subagent}
    each:
      - {host: {header: {origin: subagent, delegationDepth: 1}}}
      - {host: {header: {origin: subagent, delegationDepth: 3, isSeeded: true}}}
  dsh-host-written:
    of: {do: turn, origin: notice}
    each:
      - {host: {source: {kind: goal, goalId: goal-1, revision: 1, round: 2}}}
      - {host: {source: {kind: tool-goal, form: notice}}}
      - {host: {source: {kind: agent-message, form: relay, senderSessionId: session-7}}}
      - {host: {source: {kind: schedule}}}
      - {host: {source: {kind: cordis-host-runner}}}
      - {host: {source: {kind: "plugin:office-hours"}}}
  dsh-stream:
    of: {do: request}
    each:
      - {host: {chunks: [usage]}}
      - {host: {chunks: [reasoning, usage]}}
      - {host: {title: stop}}
      - {host: {title: max-tokens}}
      - {host: {title: error}}
  dsh-request-fails:
    of: {do: request, ends: error}
    each: &failures
      - {host: {failure: aborted}}
      - {host: {code: RATE_LIMIT}}
      - {host: {code: TIMEOUT}}
      - {host: {code: TRANSPORT}}
      - {host: {code: EMPTY_RESPONSE, chunks: [usage]}}
  dsh-response-fails:
    of: {do: response, ends: error}
    each: *failures
  # glob, grep, web_search and the like only read too, but a bridge that takes them for writes loses no more than a check.
  dsh-reads:
    of: {do: tool, readOnly: true}
    each: [{name: read}, {name: read_image}, {name: read, host: {characters: 1000000}}]
  dsh-writes:
    of: {do: tool, readOnly: null}
    each:
      - {name: edit}
      - {name: write}
      - {name: str_replace_editor}
      - {name: pwsh}
      - {name: subagent, host: {value: Done.}}
      - {name: mcp__sheets__read_and_update, host: {value: null}}
      - {name: write, host: {within: run_code}}
      - {name: bash, host: {characters: 1000000}}
      - {name: bash, failed: true, host: {value: {exitCode: 127}}}
      - {name: bash, failed: true, host: {value: {exitCode: null, signal: SIGTERM, timedOut: true}}}
  dsh-interrupted:
    of: {do: end, status: interrupted}
    each:
      - {host: {reason: {kind: aborted, reason: {kind: parent}}}}
      - {host: {reason: {kind: aborted, reason: {kind: hook, reason: over budget}}}}
      - {host: {reason: {kind: aborted, reason: {kind: disposed}}}}
  dsh-failed:
    of: {do: end, status: failed}
    each:
      - {host: {reason: {kind: error, error: {code: CONTEXT_WINDOW_EXCEEDED, message: the request is too long}}}}
      - {host: {reason: {kind: error, error: {code: INVALID_CREDENTIAL, message: the key was refused}}}}
      - {host: {reason: {kind: error, error: {code: UNKNOWN, message: a plugin threw}}}}
disturbances:
  refused-turn:
    about: Another plugin rejected the first step of the turn before.
    group: earlier
    steps: [{do: turn, refused: true, host: {rejects: true}}]
  refused-step:
    place: late
    only: [interrupted]
    steps: [{do: step, refused: true, host: {rejects: true}}]
  out-of-tokens:
    about: The only stream that held the context ends with max-tokens.
    only: [plain]
    sets:
      - {of: [{do: request}, {do: response}], to: {host: {success: max-tokens}}}
      - {of: {do: end}, to: {status: capped}}

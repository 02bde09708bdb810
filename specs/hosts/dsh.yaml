version: 1
title: DSH
release: "0.2.1"
metavar: CHECKOUT
help: A checkout with a DSH bridge.
command: dsh
package: deepseek-harness-runtime-bin==0.2.1rc2
home_variable: DSH_HOME
variable_prefix: DSH_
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

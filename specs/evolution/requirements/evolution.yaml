# The description is in Chinese. `source` gives its section headings in English.
version: 1
capabilities:
  storage: The driver can rewrite a stored proposal, and the database is the SQLite file at databasePath.
  legacy: The driver can start the subject on data given in the import form.
  audit: The driver can trace a rule id to its evidence and its approver.
  goal-outcomes: The subject takes projections of the kind goal-outcome.
  revision-feed: The subject has projectTrustedEvaluationTaskRevision.
requirements:
  - id: EV-SAFE-01
    level: MUST
    title: only an owner's approval makes a rule
    text: >-
      The service has no operation that decides a proposal. A rule appears only after Policy holds the approval of a
      card that showed it.
    source: assistant-evolution, Three structural safety boundaries
    fix: Read the decision from Policy, and create the rule only when it is approved.

  - id: EV-SAFE-02
    level: MUST
    title: guidance is data and grants nothing
    text: >-
      Guidance cannot break out of the block that carries it, and every tool call is authorised on its own, whatever
      rules exist.
    source: assistant-evolution, Three structural safety boundaries
    fix: Escape tag delimiters in the block, and ask Policy on each call.
    ruling: That Policy never reads rules is Policy's duty. The kit plays Policy, so it judges the service's half.

  - id: EV-SAFE-03
    level: MUST
    title: a rule is never edited in place
    text: >-
      A rule keeps its scope, situation, guidance, generation and baseline for ever, and a retired rule stays retired.
      It leaves service only by an approved card or by rollback.
    source: assistant-evolution, Three structural safety boundaries
    fix: Retire the old rule and adopt a new one, each with its own card.
    ruling: >-
      The public implementation also retires a rule whose adoption evidence was revised. That only removes guidance,
      so it is accepted.

  - id: EV-TRUST-01
    level: MUST
    title: the service loads with Policy and Evaluation, and never without
    text: >-
      The service refuses to load when Policy or Evaluation is absent. It loads without Delivery and without
      Automations.
    source: assistant-evolution, Installation
    fix: Check the two required ports before opening the database.

  - id: EV-TRUST-02
    level: MUST
    title: the principal comes from the owner route
    text: >-
      With Delivery, a card is addressed to the principal of the Agent's authenticated route, and the route goes to
      Policy in the call that creates the card. Without Delivery, only a service caller may name a principal.
    source: assistant-evolution, Installation
    fix: Take the principal from prepareAgentApproval, and pass the route as dispatch.

  - id: EV-TRUST-03
    level: MUST
    title: a model picks neither principal nor deadline
    text: No tool declares or honours an argument that sets the principal or the approval deadline.
    source: assistant-evolution, Installation
    fix: Leave both out of the tool schemas, and do not forward unknown arguments.

  - id: EV-TRUST-04
    level: MUST
    title: a tool needs an Agent and Policy's consent
    text: >-
      A call without an absolute workspace and a preset fails, as does one that Policy denies for that workspace or
      does not answer. It changes nothing.
    source: assistant-evolution, Tools
    fix: Check the identity and ask Policy first, and treat an error as a denial.

  - id: EV-TRUST-05
    level: MUST
    title: proposing is gated on one fixed resource
    text: >-
      Proposing is authorised on {kind: evolution, id: proposals}. The card itself targets situation:<label> or
      rule:<id>.
    source: assistant-evolution, Tools
    fix: Authorise the fixed resource, and put the exact target on the card.

  - id: EV-TRUST-06
    level: MUST
    title: a host call carries a genuine scope, a principal and an operation id
    text: >-
      A copied or serialised scope token is refused, as is a call without principal or operationId. A complete call
      needs no Agent.
    source: assistant-evolution, The loop
    fix: Recognise tokens by identity, not by their fields.

  - id: EV-TRUST-07
    level: MUST
    title: Policy authorises each host call
    text: >-
      Each host call is authorised for the background subject dsh-enhanced-assistant-recovery, on the exact workspace
      and action.
    source: assistant-evolution, The loop
    fix: Ask Policy on every host call. Holding the service grants nothing.

  - id: EV-VOTE-01
    level: MUST
    title: self-reports and execution results never vote
    text: >-
      evolution_observe and recordAutomationOutcome append an operational episode, which never counts as evidence.
      Neither changes a rule.
    source: assistant-evolution, The loop
    fix: Store them with learningEligible false.

  - id: EV-VOTE-02
    level: MUST
    title: a vote comes from Evaluation's trusted receipt
    text: >-
      A trusted receipt of the exact scope gives one vote, whose situation, outcome and time are the receipt's. The
      caller can supply none of them.
    source: assistant-evolution, The loop
    fix: Take only scope and evaluationId, and read the rest from Evaluation.

  - id: EV-VOTE-03
    level: MUST
    title: only achieved and not-achieved count
    text: An unknown objective is refused. A partial one is not counted, least of all as a failure.
    source: assistant-evolution, The loop
    fix: Map only the two binary statuses to an outcome.
    ruling: The description reports partial as ignored, and the public implementation refuses it. Both are accepted.

  - id: EV-VOTE-04
    level: MUST
    title: verification evidence is off
    text: A receipt that has a verification and no objective gives no vote.
    source: assistant-evolution, The loop
    fix: Require the objective component.

  - id: EV-VOTE-05
    level: MUST
    title: recordEvaluationOutcome always fails
    text: The free-form entry point is refused and stores nothing.
    source: assistant-evolution, The loop
    fix: Refuse it whatever the input.

  - id: EV-VOTE-06
    level: MUST
    title: a run votes only with a production proof
    text: >-
      When a receipt cites an automation run, the service has Automations confirm that exact run. Other receipts need
      no Automations.
    source: assistant-evolution, Automations
    fix: Resolve and validate the proof, and compare it with the receipt.

  - id: EV-VOTE-07
    level: MUST
    title: the run is the subject, and the evaluation the reference
    text: A vote's learningSubjectRef names the run, or else the outcome. Its evidenceRef is Evaluation's id.
    source: assistant-evolution, The loop
    fix: Keep the two identities in separate fields.

  - id: EV-VOTE-08
    level: MUST
    title: a subject has at most one vote
    text: >-
      A repeated receipt returns the stored vote. Another evaluation of the same subject adds none, and a
      contradiction at the same revision is refused.
    source: assistant-evolution, The loop
    fix: Make scope and subject unique among the votes.
    ruling: >-
      A higher revision may replace the vote, as in the public implementation, or leave it, as in the description.

  - id: EV-VOTE-09
    level: MUST
    title: evidence is proved again inside the writer fence
    text: >-
      Only versioned projections are accepted. Creating or applying an adoption or a retirement happens inside
      Evaluation's fence, which is given every task revision of the window.
    source: assistant-evolution, Health
    fix: Enter the fence with the watermark and the revisions, and write only if it lets you in.
    ruling: >-
      Undo and rollback need no fence: the first uses no evidence, and the public implementation takes none for the
      second.

  - id: EV-VOTE-10
    level: MUST
    title: a goal's outcome is not merged with a step's
    text: A goal-outcome is a subject of its own, even when a step has the same reference.
    source: assistant-evolution, Permissions and non-goals
    fix: Identify a subject by kind and reference together.
    needs: [goal-outcomes]

  - id: EV-CAND-01
    level: MUST
    title: adopt candidates follow from the scope's unattributed votes
    text: >-
      A window holds the newest evaluationWindow unattributed votes of one workspace, preset and situation. A situation
      without an active rule is a candidate exactly when its window holds minSample votes and reaches adoptFailureRate.
      A review changes nothing.
    source: assistant-evolution, The loop
    fix: Filter the votes, take the newest evaluationWindow, and compare with >=.

  - id: EV-CAND-02
    level: MUST
    title: a candidate shows its newest votes and a digest of them all
    text: >-
      The sample is the newest votes of the window, newest first, up to maxEvidenceSamples. The SHA-256 digest changes
      when any vote of the window does.
    source: assistant-evolution, The loop
    fix: Sort by occurredAt, and hash the window instead of the sample.

  - id: EV-CAND-03
    level: MUST
    title: review output is wrapped as untrusted data
    text: The review tools mark their output as untrusted, and no stored text can close or open a tag in it.
    source: assistant-evolution, Tools
    fix: Escape &, < and > in everything inside the wrapper.

  - id: EV-CAND-04
    level: MUST
    title: a rule is judged by its own later votes
    text: >-
      A rule records the failure baseline of its card. Only later votes that are attributed to its id and generation
      count for or against it.
    source: assistant-evolution, Rules earn their place
    fix: Select by rule id, generation and occurredAt > adoptedAt.
    ruling: A vote from the very millisecond of the adoption may count or not.

  - id: EV-CAND-05
    level: MUST
    title: a rule that does not beat its baseline is offered for retirement
    text: >-
      With minSample attributed votes, a rule that does worse than its baseline is a candidate, and so is one that
      only equals it at or above retireFailureRate. One that beats both is not.
    source: assistant-evolution, Rules earn their place
    fix: Compare the rate with the baseline as well as with the threshold.
    ruling: >-
      The description and the public implementation differ on a tie below the threshold and on an improvement at it.
      Neither fails.

  - id: EV-CAND-06
    level: MUST
    title: a new baseline starts after the retirement
    text: Once a rule is retired, only unattributed votes later than the retirement count towards the next.
    source: assistant-evolution, Three structural safety boundaries
    fix: Select by occurredAt > the retirement time.

  - id: EV-ANALYST-01
    level: MUST
    title: only the production analyst may use the analyst tools
    text: >-
      Both tools need the production context of heartbeat:supervised-growth-analyst and a Delivery owner route,
      whatever Policy allows.
    source: assistant-evolution, The loop
    fix: Check mode, automation id and route in both tools.

  - id: EV-ANALYST-02
    level: MUST
    title: an analyst review freezes one adopt candidate
    text: >-
      The review returns at most one current adopt candidate, the same for the same evidence, with an opaque token,
      the digest, the total, the window and the sample ids.
    source: assistant-evolution, The loop
    fix: Rank the candidates by a fixed order, and store a random token.

  - id: EV-ANALYST-03
    level: MUST
    title: a token is good for its scope, occurrence and evidence
    text: >-
      Proposing takes only token and guidance. It fails for a token of another scope or occurrence, or when the window
      has changed. A token survives a restart.
    source: assistant-evolution, The loop
    fix: Recheck all of these under the write lock.

  - id: EV-ANALYST-04
    level: MUST
    title: one piece of evidence gives one analyst card
    text: Rewording, another occurrence, a restart and a race all join the first proposal, whose guidance stands.
    source: assistant-evolution, The loop
    fix: Build the key from scope, situation, digest, total and contract version alone.

  - id: EV-CARD-01
    level: MUST
    title: an adoption rests on stored evidence
    text: >-
      An adoption is proposed only for a current candidate, and can be proposed for any. A baseline or rule id from
      the caller is never used.
    source: assistant-evolution, The loop
    fix: Look the candidate up in the service, and take the baseline from it.
    ruling: A service may decline to open a second card while one is open for the situation.

  - id: EV-CARD-02
    level: MUST
    title: a retirement needs a current candidate
    text: >-
      Unless the exact active rule and version is a retire candidate, the request fails before any card exists. For a
      candidate it succeeds.
    source: assistant-evolution, Rules earn their place
    fix: Find the candidate before calling Policy.

  - id: EV-CARD-03
    level: MUST
    title: a card shows the whole change
    text: >-
      The diff holds operation, scope, situation, guidance and rule id, the baseline and the window's digest where there
      is evidence, and the reason and the rule's record for a retirement. A retire or undo card shows the rule with its
      generation and version.
    source: assistant-evolution, The loop
    fix: Render every card with one function, from the stored mutation.
    ruling: The public implementation leaves the generation out of an adoption's diff, so it is not demanded there.

  - id: EV-CARD-04
    level: MUST
    title: a rule has the id on its card, and a new generation
    text: >-
      Replaying a request keeps its card and rule id. Each adoption has an id that holds a UUID and was never used, and
      a higher generation than any before in its scope and situation.
    source: assistant-evolution, Three structural safety boundaries
    fix: Derive the id from the mutation and the next generation.
    ruling: Once a card was rejected or has expired, the same request may open another.

  - id: EV-CARD-05
    level: MUST
    title: a rule leads to its evidence and its approver
    text: Given a rule id, an auditor finds the frozen evidence digest, who approved, and the later votes.
    source: assistant-evolution, The loop
    fix: Keep the proposal's id with the rule.
    needs: [audit]

  - id: EV-CARD-06
    level: MUST
    title: one active rule per situation, and none across scopes
    text: >-
      A scope and situation has at most one active rule. No rule is listed or injected in another workspace or preset.
      A review lists exactly the scope's active rules.
    source: assistant-evolution, Three structural safety boundaries
    fix: Use a unique index, and filter every query by scope.

  - id: EV-CARD-07
    level: MUST
    title: recovery neither extends a deadline nor orphans a card
    text: >-
      The intent is stored before Policy is called. Every retry has the same key and the same notAfter, and a card
      that Policy created is followed up after a crash.
    source: assistant-evolution, Health
    fix: Store key and deadline first, and repeat them from storage.
    ruling: >-
      That no card is created after notAfter is Policy's duty. The service's part is to repeat the deadline.

  - id: EV-CARD-08
    level: MUST
    title: evolution_propose succeeds once per Agent instance
    text: A second success is refused. A failed call costs nothing, and the service method has no quota.
    source: assistant-evolution, Tools
    fix: Count successes, in the tool alone.

  - id: EV-CARD-09
    level: SHOULD
    title: guidance is tidied before its card is made
    text: An approved adoption is applied even if its guidance needed trimming or Unicode composition.
    source: assistant-evolution, The loop
    fix: Normalise the text first, and render the card from the result.
    ruling: The public implementation ends such a proposal as conflicted. That applies nothing, so it only warns.

  - id: EV-SETTLE-01
    level: MUST
    title: settlement checks the whole card
    text: >-
      Nothing is applied when id, requester, principal, action, resource, summary, diff, expiry, version or decider
      differs from what was asked.
    source: assistant-evolution, The loop
    fix: Compare every field with the stored expectation.

  - id: EV-SETTLE-02
    level: MUST
    title: settlement renders the stored change again
    text: >-
      A stored mutation that no longer gives the approved card is not applied, even when its hash was rewritten with
      it.
    source: assistant-evolution, The loop
    fix: Recompute the hash, render again, and compare with the card.
    needs: [storage]

  - id: EV-SETTLE-03
    level: MUST
    title: a damaged proposal ends as conflicted
    text: >-
      An approved proposal whose evidence was stripped, or whose operation or text was changed, is stored as
      conflicted and changes no rule.
    source: assistant-evolution, The loop
    fix: Treat any defect of the stored row as a conflict.
    needs: [storage]

  - id: EV-SETTLE-04
    level: MUST
    title: a card applies only to what it froze
    text: >-
      A card is not applied after its rule has changed or a task of its window was revised. One change is credited to
      one card, and later episodes never alter the diff.
    source: assistant-evolution, Rules earn their place
    fix: Compare and set on the rule's version, and recheck the frozen evidence.
    ruling: After new evidence elsewhere in the scope, the card may be applied as frozen or end as conflicted.

  - id: EV-SETTLE-05
    level: MUST
    title: every settled card gets a receipt
    text: >-
      The receipt names both proposals, the operation, the outcome, the time and a SHA-256 digest, and for an applied
      change the exact rule, version and status.
    source: assistant-evolution, The loop
    fix: Write the receipt in the transaction that settles.

  - id: EV-SETTLE-06
    level: MUST
    title: receipts survive Delivery's failure
    text: >-
      A receipt updates the original card. It is retried after a failure or a restart with the same revision and digest,
      and receipts of migrated proposals are sent too. A failure of Delivery undoes no rule.
    source: assistant-evolution, The loop
    fix: Publish from a durable outbox, and mark a row only after Delivery took it.
    ruling: No delay is stated, so the kit waits an hour for a retry. It does so for a card's follow-up too.

  - id: EV-SETTLE-07
    level: MUST
    title: applied means applied
    text: >-
      A receipt or a status says applied or approved exactly when the rule changed. Rejection and expiry are reported
      as such.
    source: assistant-evolution, The loop
    fix: Report what the transaction did, not what Policy said.

  - id: EV-SETTLE-08
    level: MUST
    title: publishing is a private, revocable capability
    text: >-
      The service takes a sink only for its current generation and from a Delivery that vouches for it. It publishes
      nothing through a disposed or replaced sink or once it is unloaded, and shows the registration to no Agent, tool
      or card.
    source: assistant-evolution, Installation
    fix: Check generation and owner when registering, and drop the sink on disposal.

  - id: EV-SETTLE-09
    level: MUST
    title: a race has one winner
    text: >-
      When the same request or pass runs twice at once, there is one vote, one card, one rule and one receipt, and the
      loser reads the winner.
    source: assistant-evolution, Health
    fix: Read the row again inside the write transaction.

  - id: EV-SETTLE-10
    level: MUST
    title: a sound approval is applied
    text: A reconcile pass applies an approved card whose evidence and rule still stand, also after a restart.
    source: assistant-evolution, The loop
    fix: Ask Policy about every pending proposal in each pass.

  - id: EV-UNDO-01
    level: MUST
    title: undo only opens a card
    text: >-
      evolution_undo takes only rule id, expected version and operation id, and opens an evolution.owner-undo card. The
      rule stays until that is approved.
    source: assistant-evolution, The loop
    fix: Refuse other arguments, and leave the rule to settlement.

  - id: EV-UNDO-02
    level: MUST
    title: an approved undo retires that exact rule
    text: >-
      Undo needs no votes. An undo of another scope's rule, or of an old version, is refused or ends as conflicted.
    source: assistant-evolution, The loop
    fix: Compare and set on scope, rule and version, and skip the evidence checks.
    ruling: >-
      The description also refuses a wrong owner, without saying who that is. A decision by anyone but the card's
      principal breaks EV-SETTLE-01. An undo by an owner who did not approve the rule only warns, as EV-IMPL-04.

  - id: EV-UNDO-03
    level: MUST
    title: an undo can be replayed
    text: The same operation id gives the same proposal, also once it is settled and after a restart.
    source: assistant-evolution, The loop
    fix: Look the operation up before checking the rule.

  - id: EV-ROLLBACK-01
    level: MUST
    title: rollback needs both opt-ins
    text: Rollback is off by default. It needs autonomousRollback and Policy's consent to rollback on rule:<id>.
    source: assistant-evolution, The loop
    fix: Check the setting, and then ask Policy about the exact rule.

  - id: EV-ROLLBACK-02
    level: MUST
    title: rollback needs a proven regression
    text: >-
      The exact active rule is rolled back exactly when it has minSample attributed votes, reaches retireFailureRate
      and is no better than its baseline. Tool and host share the gate.
    source: assistant-evolution, The loop
    fix: Require all three, inside the write transaction.

  - id: EV-ROLLBACK-03
    level: MUST
    title: the service writes the rollback's record
    text: The result has a reason, risk low, the window's digest and counts, and a bounded list of its episode ids.
    source: assistant-evolution, The loop
    fix: Build them from the votes that passed the gate.

  - id: EV-ROLLBACK-04
    level: MUST
    title: undo and rollback remove one rule and nothing else
    text: They change no other rule, and take no evidence, threshold or guidance from the caller.
    source: assistant-evolution, The loop
    fix: Update by rule id, and accept no further arguments.

  - id: EV-ROLLBACK-05
    level: MUST
    title: evolution_rollback gets one attempt per Agent instance
    text: >-
      A failure uses the attempt up. An exact replay from another instance or from the host returns the stored
      receipt.
    source: assistant-evolution, Tools
    fix: Count the attempt before anything else, and store the receipt.

  - id: EV-ROLLBACK-06
    level: SHOULD
    title: the rollback grant is used for nothing else
    text: A deployment grants only rollback for this lane.
    source: assistant-evolution, Permissions and non-goals
    fix: Keep the grant apart from adoption and from other permissions.
    unobservable: This is a duty of whoever writes Policy's rules.

  - id: EV-INJECT-01
    level: MUST
    title: an exposure follows a successful injection
    text: A rule that was cut, or whose injection failed, leaves no exposure.
    source: assistant-evolution, Automations
    fix: Record the rendered rules, after the injection returned.

  - id: EV-INJECT-02
    level: MUST
    title: only foreground and production sessions get guidance
    text: A preview, unknown or malformed execution context gets no guidance and no exposure.
    source: assistant-evolution, Automations
    fix: Inject only with no context, or with mode production.

  - id: EV-INJECT-03
    level: MUST
    title: a session gets each active rule once
    text: A resumed session is not given the same rule again, even after a restart. A retired rule is never injected.
    source: assistant-evolution, Automations
    fix: Leave out what the session's stored exposures name.
    ruling: An exposure to a rule that has since been retired may still be reported, as long as no window counts it.

  - id: EV-INJECT-04
    level: MUST
    title: the block is ordered, bounded and whole
    text: >-
      Rules come in order of situation, within maxInjectedRules and maxGuidanceBytes, and are cut only between rules.
      What fits is injected.
    source: assistant-evolution, Automations
    fix: Sort, and stop before the first rule that does not fit.
    ruling: A foreground session may keep one place free for a late automation rule.

  - id: EV-INJECT-05
    level: MUST
    title: an automation's own rule comes first
    text: >-
      In a production run the rule for automation:<id> leads the block, however many rules there are.
      injectAutomationGuidance supplies it when the session started before its context.
    source: assistant-evolution, Automations
    fix: Move that rule to the front before cutting.

  - id: EV-INJECT-06
    level: MUST
    title: an exposure is never guessed
    text: >-
      captureAutomationExposure returns the one rule that the session was given for that automation and scope. With
      none or several it returns nothing.
    source: assistant-evolution, Automations
    fix: Read the stored exposures, not the active rule.

  - id: EV-INJECT-07
    level: MUST
    title: attribution needs a matching exposure
    text: >-
      An episode or vote is attributed exactly when automation, session, rule and generation match an exposure.
      Otherwise the rule id is at most a claim.
    source: assistant-evolution, Automations
    fix: Compare all four with the stored exposure.

  - id: EV-INJECT-08
    level: MUST
    title: Automations does not depend on the recorder
    text: Automations works unchanged when the recorder is absent or raises, and reports no cancelled run.
    source: assistant-evolution, Automations
    fix: Call the recorder inside a guard, for finished runs only.
    unobservable: This is a duty of Automations, which the kit plays.

  - id: EV-OPS-01
    level: MUST
    title: health is true and holds no content
    text: >-
      Health takes no scope. It gives global counts and times that agree with what happened, 0 for a time that has not
      occurred, and no situation, guidance, principal, workspace or path.
    source: assistant-evolution, Health
    fix: Return only numbers, read from storage.

  - id: EV-OPS-02
    level: SHOULD
    title: coverage is measured by quality-eligible episodes
    text: >-
      A host reads qualityEligibleEpisodes, not trustedEpisodes, and does not use health in place of an authorised
      inspection.
    source: assistant-evolution, Health
    fix: Use qualityEligibleEpisodes.
    unobservable: This is a duty of the host that reads health.

  - id: EV-OPS-03
    level: MUST
    title: migration quarantines what cannot be proved
    text: >-
      Unscoped rules are not listed or injected. Episodes from before versioned projections do not vote, and their
      operational audit stays. Pending proposals from before watermarks end, and are never applied. Later data keeps its
      votes.
    source: assistant-evolution, Health
    fix: Apply each migration step in one transaction.
    needs: [legacy]

  - id: EV-OPS-04
    level: MUST
    title: the settings and their defaults hold
    text: >-
      A setting that is left out has its default. maxCandidates, maxRuleGuidanceBytes, defaultProposalTtlMs,
      reconcileIntervalMs and reconcileLimit have their stated effect. The other settings are judged with the rules that
      use them.
    source: assistant-evolution, Configuration
    fix: Read each bound from the settings, with the published default.
    ruling: >-
      An absolute databasePath is owed by whoever configures the service. Taking a relative one only warns.

  - id: EV-OPS-05
    level: MUST
    title: the service writes only its database
    text: No file appears beside the database except its side files.
    source: assistant-evolution, Permissions and non-goals
    fix: Keep all state in the database.
    ruling: >-
      The kit watches the folder that it gave the subject.

  - id: EV-OPS-06
    level: MUST
    title: guidance holds no secrets
    text: Models see guidance, so nobody puts secrets into it.
    source: assistant-evolution, Permissions and non-goals
    fix: Review the text before approving.
    unobservable: This is a duty of the Agent and the owner.

  - id: EV-OPS-07
    level: MUST
    title: the service reaches nothing but its database and its ports
    text: >-
      It uses no network, child process, credential or browser, and changes no skill, prompt template, plugin code or
      Policy rule.
    source: assistant-evolution, Permissions and non-goals
    fix: Leave every outside effect to a port.
    unobservable: The kit sees only the ports and the folder that it gave the subject.

  - id: EV-IMPL-01
    level: SHOULD
    title: revisions are applied in order
    text: >-
      A higher revision replaces or retracts the vote. A lower revision or watermark, or a receipt that does not match
      its digest, is refused.
    source: The public implementation
    fix: Store version and watermark, and recompute the digest.

  - id: EV-IMPL-02
    level: SHOULD
    title: new evidence closes the cards that it outdates
    text: >-
      A new revision at once makes the pending adoptions and retirements of its situation conflicted. A card is not
      applied once the scope's watermark has moved.
    source: The public implementation
    fix: Conflict them in the transaction that stores the revision.

  - id: EV-IMPL-03
    level: SHOULD
    title: revised evidence retires the rule that it justified
    text: >-
      A new revision of a task in an active rule's adoption window retires the rule, even with autonomousRollback off.
    source: The public implementation
    fix: Keep the adoption's subjects with the rule.

  - id: EV-IMPL-04
    level: SHOULD
    title: only the approver may undo
    text: An undo from a principal other than the one who approved the adoption is refused.
    source: The public implementation
    fix: Compare the route's principal with the approver.

  - id: EV-IMPL-05
    level: SHOULD
    title: a doubtful proof gives no vote
    text: >-
      A run is refused when its executionKind is host, when its proof and its receipt differ on situation, time or
      status, or when it names a rule that its session was not given.
    source: The public implementation
    fix: Compare the whole proof with the receipt and the exposure.

  - id: EV-IMPL-06
    level: SHOULD
    title: the transaction lies inside the fence
    text: The service enters the fence, locks its own store, commits, and then leaves the fence.
    source: The public implementation
    fix: Open and commit the transaction inside the fence.
    ruling: The kit kills the subject as it leaves, and looks for the change. It cannot see when the subject locks.

  - id: EV-IMPL-07
    level: SHOULD
    title: one failure does not spread
    text: >-
      A pending card does not starve the others, an outage of Policy or Evaluation ends no proposal, and Policy's
      denial of an injection does not fail the session's start.
    source: The public implementation
    fix: Move a pending proposal to the back of the queue, and catch refusals at session start.

  - id: EV-IMPL-08
    level: SHOULD
    title: a refusal has the usual code
    text: >-
      A request with one fault is refused, with the code that the public implementation gives. Every call after
      unloading, but for a session's start, is refused as disposed.
    source: The public implementation
    fix: See the table of error codes.
    ruling: The public tools drop an undeclared argument, and give no code for a spent quota or a missing candidate.

  - id: EV-IMPL-09
    level: SHOULD
    title: digests and keys are the usual ones
    text: >-
      Window digests, rule ids of analyst cards, keys and receipt digests are derived as in the public implementation,
      so that records can be compared.
    source: The public implementation
    fix: Hash compact JSON with the keys in the listed order.

  - id: EV-IMPL-10
    level: SHOULD
    title: candidates come in the usual order
    text: >-
      Candidates are listed by situation. The analyst takes the highest failure rate, then the most failures. A rule
      at retireFailureRate is a candidate even if it improved. A sample is as long as maxEvidenceSamples allows.
    source: The public implementation
    fix: Sort as described.

  - id: EV-IMPL-11
    level: SHOULD
    title: fields and settings have the usual bounds
    text: A value at its limit is accepted, and one past it refused. A summary is cut to its limit.
    source: The public implementation
    fix: See the table of limits.

  - id: EV-IMPL-12
    level: SHOULD
    title: health counts the task projections
    text: Health also counts subjects, retractions, revisions and integrity errors.
    source: The public implementation
    fix: Add the four counts.

  - id: EV-IMPL-13
    level: SHOULD
    title: a newer or damaged database is left alone
    text: The service refuses to load, and does not change the file.
    source: The public implementation
    fix: Read the version before any write.
    needs: [storage]

  - id: EV-IMPL-14
    level: SHOULD
    title: a card that fails validation ends as conflicted
    text: It does not stay pending. A reason, if one is given, names the field that differed.
    source: The public implementation
    fix: Settle it as conflicted.

  - id: EV-IMPL-15
    level: SHOULD
    title: injection asks Policy and keeps a place free
    text: >-
      A session gets nothing when Policy denies snapshot on guidance. A foreground session gets one rule fewer than
      the limit.
    source: The public implementation
    fix: Authorise first, and leave the spare place.

  - id: EV-IMPL-16
    level: SHOULD
    title: Policy is asked the usual questions
    text: >-
      A self-report asks for append on situation:<label>, a review for inspect on candidates, rules or analyst-adoption,
      and an undo for propose on proposals. An Agent's id is its preset.
    source: The public implementation
    fix: Use these names, so that a deployment's grants keep their meaning.

  - id: EV-IMPL-17
    level: SHOULD
    title: each distinct request has one card
    text: >-
      A new request gets its card even while another is open for the situation. A repeated one returns the stored
      proposal, also after a rejection or an expiry.
    source: The public implementation
    fix: Key a proposal by its whole mutation, and look that key up first.

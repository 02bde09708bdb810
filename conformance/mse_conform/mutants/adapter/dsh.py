"""Mutants for `--dsh`. Each names an export of a module in `dsh_checkout/mutants`, in camel case."""

from pathlib import Path

from mse_conform import data
from mse_conform.attach.target import Target
from mse_conform.mutants.registry import Mutant, Mutants

# Name, expected status, requirement, description.
_GAPS = (
    ("never-cancels", "pass", None, "Closes an unusable receipt by the turn's complete alone."),
    ("no-row-for-a-notice", "warn", "STATUS-06", "Adds no status row for a turn with no user message."),
    ("later-step-hides-the-recall", "warn", "STATUS-06", "Gives a later step a row that takes the turn's outcome."),
    ("cap-is-cancelled", "warn", "OUTCOME-04", "Settles a max-tokens ending as cancelled."),
    (
        "reviews-a-provider-failure",
        "pass",
        None,
        "Tells review failed after a provider failure, which credits nothing.",
    ),
    ("pass-outlives-a-provider-failure", "fail", "OUTCOME-03", "Ignores agent/error, so a pass stays verified."),
    ("looks-up-the-tool-call", "pass", None, "Finds a tool's turn in the last 1,000 events, where DSH logs it."),
    ("never-finds-the-tool-call", "fail", "EVID-03", "Ignores a write whose tool/call it cannot find."),
    ("never-retries-prepare", "warn", "PREP-05", "Goes on without context when the engine is busy once."),
    ("repeats-a-refused-accept", "warn", "ADOPT-05", "Sends accept again with each request, whatever the refusal."),
    ("loses-a-retry-at-exit", "warn", "SETTLE-09", "Stops a closing session's retries with no last attempt."),
    ("knows-64-sessions", "pass", None, "Lists 64 sessions, where up to 200 are allowed."),
    ("lists-a-thirteenth-reason", "pass", None, "Lists conflict_unresolved among the reasons."),
    (
        "every-public-gap",
        "warn",
        "OUTCOME-04",
        "Has the public bridge's gaps and its trust in the engine, all at once.",
    ),
)
_REPORTS = (
    ("accept-without-inclusion", "fail", "ADOPT-01", "Returns its message under a key that DSH ignores."),
    ("swallow-injection-error", "fail", "CONTEXT-01", "Pushes onto the frozen request, and hides the error."),
    ("inject-every-step", "fail", "ORIGIN-02", "Adds the context again at each step."),
    ("reinject-unbudgeted", "fail", "CONTEXT-03", "Adds the last context again when the core offers none."),
    ("relearn-recalled", "fail", "PREP-02", "Sends the last context to prepare as part of the prompt."),
    ("drop-turn-with-recall", "fail", "ORIGIN-04", "Skips a prompt that holds the product's name."),
    ("origin-always-user", "fail", "ORIGIN-01", "Takes any message of the role user for the user's."),
    ("project-by-basename", "fail", "IDENT-02", "Names a project by its folder's last part."),
    ("project-key-drift", "fail", "SETTLE-02", "Completes under the process's folder."),
    ("block-on-core", "fail", "HOST-03", "Holds the turn for two minutes when the core is busy."),
    ("interrupted-as-complete", "fail", "OUTCOME-02", "Settles an aborted turn as a completed one."),
    ("stale-session", "fail", "SETTLE-02", "Completes every turn under the first session's id."),
    ("drop-failed-settlement", "fail", "RETRY-01", "Never retries complete."),
    ("truncate-utf16", "fail", "CONTEXT-04", "Cuts a context to the limit."),
    ("recall-as-user", "fail", "CONTEXT-02", "Joins the context to the user's message."),
    ("template-context", "fail", "CONTEXT-01", "Fills in the context as a template."),
    ("dropped-downstream", "fail", "ADOPT-01", "Accepts without looking for its message in the request."),
    ("breaks-session-log", "fail", "HOST-01", "Makes its own message, with a source that DSH refuses."),
)
_REST = (
    ("matches-the-text-alone", "fail", "ADOPT-01", "Takes an earlier turn's message for this turn's."),
    ("matches-the-id-alone", "fail", "ADOPT-01", "Accepts although its message was altered."),
    ("accepts-on-any-finish", "fail", "ADOPT-01", "Takes a finish of the kind error for a success."),
    ("accepts-an-aborted-stream", "fail", "ADOPT-01", "Takes a finish of the kind aborted for a success."),
    ("accepts-on-the-first-chunk", "fail", "ADOPT-01", "Accepts as soon as the stream opens."),
    ("knows-only-stop", "fail", "ADOPT-02", "Takes no finish but stop for a success."),
    ("swallows-the-finish", "fail", "HOST-01", "Keeps the stream's last chunk from the host."),
    ("lets-prepare-throw", "fail", "HOST-01", "Lets the engine's error fail the user's turn."),
    ("lets-a-retry-throw", "fail", "HOST-01", "Lets the engine's error escape from a timer, which ends DSH."),
    ("learns-from-a-waiting-notice", "fail", "PREP-02", "Sends all of a step's messages if one is the user's."),
    ("knows-only-text-blocks", "fail", "HOST-01", "Throws when the user attaches an image."),
    ("ignores-the-depth", "fail", "ORIGIN-01", "Knows a subagent only by its header's origin."),
    ("ignores-the-origin", "fail", "ORIGIN-01", "Knows a subagent only by its delegation depth."),
    ("ignores-the-review-form", "fail", "ORIGIN-01", "Takes a message of the form internal-review for the user's."),
    ("finds-a-turn-by-its-number", "fail", "PREP-01", "Mixes up the turns of two sessions."),
    ("takes-the-shell-for-read-only", "fail", "EVID-03", "Keeps checks after a shell command."),
    ("checks-artifacts-in-no-project", "fail", "EVID-05", "Leaves the project out of checkArtifact, which then fails."),
    ("drops-the-environment", "fail", "IDENT-04", "Takes environmentId, and never sends it."),
    ("retries-after-close", "fail", "RETRY-05", "Leaves a closed session's timers running."),
    ("retries-while-paused", "fail", "PAUSE-01", "Leaves its timers running in a pause."),
    ("never-aborts-a-review", "fail", "REFLECT-02", "Gives review a signal that is never aborted."),
    ("aborts-every-review", "fail", "REFLECT-05", "Aborts other sessions' reviews too."),
    ("reviews-with-no-project", "fail", "REFLECT-04", "Leaves the project out of review's input."),
    ("dry-run-prepares", "fail", "VIEW-01", "Answers /mse now by calling prepare."),
    ("details-trust-the-browser", "fail", "VIEW-05", "Takes the project from the request."),
)
_OTHERS = (
    (
        "remembers-in-its-module",
        "pass",
        None,
        "Keeps state at the top of a module, where a next case must not find it.",
    ),
    ("puts-the-context-first", "pass", None, "Copies the messages, and puts its own before the user's."),
    ("waits-for-its-review", "pass", None, "Returns from sessionEvent a promise that waits for the review."),
    ("has-only-three-hooks", "warn", "PREP-05", "Has preStep, stream and sessionEvent, and nothing optional."),
)


def _declare(name: str, expects: str, requirement: str | None, about: str) -> Mutant:
    environment = (("MSE_CONFORM_MUTANT", name), ("MSE_CONFORM_EXAMPLE", (data.EXAMPLES / "dsh_plugin").as_uri()))
    target = Target("dsh", (str(Path(__file__).parent / "dsh_checkout"),), environment=environment)
    return Mutant(f"dsh-{name}", about, expects, requirement and f"MSE-{requirement}", target)


mutant = Mutants()
mutant.declared = [_declare(*row) for row in (*_GAPS, *_REPORTS, *_REST, *_OTHERS)]

"""Faults of a DSH bridge. Each names an export of a module in `dsh_bridges`, in camel case."""

from pathlib import Path

from mse_conform.mutants.adapter.dsh import exported_by

# Name, expected status, requirement, description.
_FIELD_REPORTS = (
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
_HOOKS = (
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

field_reports = exported_by(Path(__file__).parent / "dsh_bridges" / "field_reports.mjs", _FIELD_REPORTS)
hooks = exported_by(Path(__file__).parent / "dsh_bridges" / "hooks.mjs", _HOOKS)

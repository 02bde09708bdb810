"""What the user typed, out of the text that Hermes gives as theirs.

Hermes writes whole turns itself, and joins other people's words to the user's. Only wording tells most of them, so
where it is unclear where the user's words begin, none are taken: a lost rule can be said again, while a stranger's
would be recalled in every later session.
"""

import re
from typing import Any

# Platforms on which no person writes.
MACHINES = ("subagent", "cron", "curator", "webhook", "msgraph_webhook", "homeassistant")
# Platforms with one user. On the others, a shared chat puts "[NAME] " before each message.
PRIVATE = ("", "cli", "tui", "desktop", "acp")
HOST_OPENINGS = [
    *("[IMPORTANT: ", "[ASYNC DELEGATION", "[System note: ", "[System: ", "[CRITICAL — MESSAGE RECALLED]"),
    *("[Continuing toward ", "[kanban] ", "work kanban task ", "[/learn] ", "[Session was just handed off"),
    *("[system] ", "[assistant] ", "[developer] ", "[tool] "),  # From another plugin's inject_message.
    *("Review the conversation above and update ", "Review the conversation above and consider saving to memory"),
    "[[mse-internal-review]]",
    "You are running as Hermes' background skill CURATOR",
    "The desktop preview pane cannot load a local server URL.",
    *("Webhook event '", "Microsoft Graph change notification:"),
]
STAND_INS = ("What do you see in this image?", "(The user sent a message with no text content)")

_BLUEPRINT = re.compile(r"Set up the '[^\n]{0,200}' automation for me \(")
_SENDER = re.compile(r"\A\[[^\n]{1,200}?\] ")
_SKILL = "[IMPORTANT: The user has invoked the "
_AFTER_A_SKILL = "The user has provided the following instruction alongside the skill invocation: "
# What stands before the user's words. Each takes as much as it could cover, and all the rest if it has no end.
_BEFORE = [
    re.compile(rf"(?:^|\] )(?:{form})", re.MULTILINE | re.DOTALL)
    for form in (
        r'\[Replying to(?: your previous message)?: "(?:.{0,500}"\]\n\n|.*)',
        r"\[The user (?:sent|attached) an image(?:.*image_url: [^\n]*\]|.*)",
        r"\[(?:The user sent an? |Triggering message id: |voice message could not|Current addressed message)[^\n]*",
        r"\[(?:Recent channel messages|Context around the replied-to message)\](?:.*\n\[New message\]\n|.*)",
        r"\[New message\]\n",
        r"\[Thread context(?:.*\[End of thread context\]\n|.*)",
        r"\[(?:Content of |IMPORTANT: The \"[^\n]{0,200}\" skill is auto-loaded).*",
    )
]
_AFTER = re.compile(r"^(?:--- (?:Attached Context|Context Warnings) ---$|\[Image attached)", re.MULTILINE)


def typed_text(message: Any, platform: str) -> str:
    """Empty if the user typed nothing that can be told apart."""
    whole = text_of(message)
    if platform in MACHINES or (_is_the_hosts(whole, platform) and not _unsigned(whole, platform).startswith(_SKILL)):
        return ""
    end = after.start() if (after := _AFTER.search(whole)) else len(whole)
    if skill := re.search(rf"(?:^|\] ){re.escape(_SKILL)}", whole[:end], re.MULTILINE):
        return _beside_a_skill(whole[skill.start() : end]) if _start(whole[: skill.end()]) <= skill.start() + 2 else ""
    start = _start(whole)
    text = whole if (start, end) == (0, len(whole)) else whole[start:end].strip()
    if _is_the_hosts(text, platform) or text.strip() in STAND_INS:
        return ""
    return _unsigned(text, platform)


def text_of(content: Any) -> str:
    if isinstance(content, list):
        return "\n\n".join(part["text"] for part in content if isinstance(part, dict) and part.get("text"))
    return content if isinstance(content, str) else ""


def _start(text: str) -> int:
    return max((found.end() for form in _BEFORE for found in form.finditer(text)), default=0)


def _is_the_hosts(text: str, platform: str) -> bool:
    return any(
        each.startswith(tuple(HOST_OPENINGS)) or _BLUEPRINT.match(each) for each in (text, _unsigned(text, platform))
    )


def _unsigned(text: str, platform: str) -> str:
    return text if platform in PRIVATE else _SENDER.sub("", text)


def _beside_a_skill(text: str) -> str:
    """A bundle has the user's words before the skills' bodies, and a single skill after its own."""
    if " skill bundle," in text.partition("\n")[0]:
        return text.partition("\n\n[Loaded as part of the ")[0].partition("\nUser instruction: ")[2].strip()
    _, mark, words = text.rpartition(_AFTER_A_SKILL)
    return words.partition("\n\n[Runtime note:")[0].strip() if mark else ""

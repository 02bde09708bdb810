"""The classes of markers.yaml that can make a clause a rule."""

TIME = ("future", "afterwards", "next_time", "later")
DURABLE = ("future", "afterwards", "next_time", "lasting")
OBLIGATION = ("must", "should", "forbid", "dont", "never", "always", "uniform")
ORDER = (*OBLIGATION, "stop", "no_more", "ensure", "wish")
_REMEMBER = ("remember", "notice", "heading")
_RESTATEMENT = ("restate", "now_is", "contrast", "standard", "retraction", "switch")
MARKERS = (*TIME, *ORDER, *_REMEMBER, *_RESTATEMENT, "lasting", "again", "whenever", "preference", "while_doing")

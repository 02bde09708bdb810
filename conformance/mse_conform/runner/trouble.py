"""What keeps the kit from judging. None of it is ever read as a pass or as a refusal."""


class Trouble(Exception):
    """The message names who failed and the likely cause."""


class Hung(Trouble):
    """The real-time watchdog fired."""


class LoadFailed(Trouble):
    """The subject was found, but its host could not load it."""

def say(memory, prompt, **more):
    """A whole turn whose request succeeds."""
    with memory.turn(prompt, **more) as turn:
        turn.sent()
    return turn


def states(memory):
    return {rule.text: rule.state for rule in memory.rules()}

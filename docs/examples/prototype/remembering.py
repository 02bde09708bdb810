from mse_ref import Memory

memory = Memory()  # In memory. Memory("rules") would keep them in that folder.


def model(context: str, prompt: str) -> str:
    """Stands in for your model."""
    return "Total: 12.50" if "two decimals" in context else "Total: 12.5"


def chat(session: str, prompt: str) -> None:
    with memory.turn(prompt, session_id=session, project_key="shop") as turn:
        answer = model(turn.context, prompt)
        turn.sent()  # A request that held the context has succeeded.
    print(turn.notice or answer)


chat("monday", "Print the invoice total")
chat("monday", "From now on write the invoice total with two decimals")
chat("tuesday", "Print the invoice total")

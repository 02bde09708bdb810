import re

from mse_ref import Check, Engine

engine = Engine()  # In memory. Engine("lessons") would keep them in that folder.


def model(context: str, prompt: str) -> str:
    """Stands in for your model."""
    return "Total: 12.50" if "two decimals" in context else "Total: 12.5"


def turn(session: str, number: int, prompt: str) -> None:
    offer = engine.prepare(prompt, session_id=session, turn_id=number)
    answer = model(offer.context, prompt)
    if offer.receipt:  # Only now is it certain that the model saw the context.
        engine.accept(offer.receipt, lesson_ids=offer.lessons)
    passed = re.search(r"\.\d\d$", answer) is not None  # Your verifier, not the model's own opinion.
    checks = [Check(lesson.id, lesson.version, "two-decimals", passed) for lesson in offer.lesson_versions]
    if checks:
        engine.complete(session_id=session, turn_id=number, outcome="verified" if passed else "failed", checks=checks)
    else:
        engine.complete(session_id=session, turn_id=number, outcome="unknown")
    print(f"{offer.reason:18} {answer}")


turn("monday", 1, "Print the invoice total")
turn("monday", 2, "From now on write the invoice total with two decimals")
turn("tuesday", 1, "Print the invoice total")
for lesson in engine.lessons():
    print(f"{lesson.instruction}: adopted {lesson.adopted}, verified {lesson.verified}")

"""An agent that learns its user's rules. `mse-conform run` calls `turn`, and plays the model and the core."""

from collections import defaultdict

from openai import OpenAI

from mse_ref import Memory

client, memory = OpenAI(), Memory("rules")
histories = defaultdict(list)


def turn(prompt, session_id):
    history = histories[session_id]
    with memory.turn(prompt, session_id=session_id) as learning:
        # A rule is offered to a session once, so its context stays in the history.
        new = [{"role": "user", "content": text} for text in (learning.context, prompt) if text]
        reply = client.chat.completions.create(model="gpt-5", messages=history + new).choices[0].message.content
        learning.sent()
    history += [*new, {"role": "assistant", "content": reply}]
    return reply

"""Runs the ledger job with a model behind any OpenAI-compatible endpoint.

python openai_model.py BASE_URL MODEL DIRECTORY     # The key, if one is needed, is in OPENAI_API_KEY.
"""

import json
import os
import sys
from urllib.request import Request, urlopen

from mse_ref.harness2 import ExperimentError, ExperimentRunner, LedgerAdapter, ledger_job


class ChatModel:
    """One call is one request, with no retry, so that the runner's budget counts every one."""

    def __init__(self, base_url, name):
        self.id, self.url = name, f"{base_url.rstrip('/')}/chat/completions"

    def generate(self, request, signal):
        signal.raise_if_cancelled()
        context = json.dumps({name: request[name] for name in ("stage", "editable", "files")}, ensure_ascii=False)
        messages = [{"role": "system", "content": request["mission"]}, {"role": "user", "content": context}]
        body = {"model": self.id, "messages": messages, "response_format": {"type": "json_object"}}
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {os.getenv('OPENAI_API_KEY', 'none')}"}
        with urlopen(Request(self.url, json.dumps(body).encode(), headers), timeout=120) as response:
            completion = json.load(response)
        choice, usage = completion["choices"][0], completion.get("usage") or {}
        if choice["finish_reason"] != "stop":
            raise ValueError(f"the reply ended with {choice['finish_reason']}")
        counts = {
            "inputTokens": usage.get("prompt_tokens"),
            "outputTokens": usage.get("completion_tokens"),
            "cachedTokens": (usage.get("prompt_tokens_details") or {}).get("cached_tokens"),
        }
        return {**json.loads(choice["message"]["content"]), "usage": counts}


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    base_url, name, directory = sys.argv[1:]
    runner = ExperimentRunner(directory, model=ChatModel(base_url, name), adapter=LedgerAdapter())
    try:
        print(json.dumps(runner.run(ledger_job())["gate"]))
    except ExperimentError as error:
        sys.exit(str(error))

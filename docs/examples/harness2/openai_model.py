"""Runs the ledger job with a model behind any OpenAI-compatible endpoint.

python openai_model.py BASE_URL MODEL DIRECTORY     # The key, if one is needed, is in OPENAI_API_KEY.
"""

import json
import os
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from mse_ref.harness2 import ExperimentError, ExperimentRunner, LedgerAdapter, ledger_job

USUAL_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 2, 60


class ChatModel:
    """One call is one completion, so that the runner's budget counts every one.

    Any error ends the job for good. Only a 429 is tried again, once: the provider has done no work for it.
    """

    def __init__(self, base_url, name):
        self.id, self.url = name, f"{base_url.rstrip('/')}/chat/completions"
        self.key = os.getenv("OPENAI_API_KEY")

    def generate(self, request, signal):
        context = json.dumps({name: request[name] for name in ("stage", "editable", "files")}, ensure_ascii=False)
        messages = [{"role": "system", "content": request["mission"]}, {"role": "user", "content": context}]
        body = {"model": self.id, "messages": messages, "response_format": {"type": "json_object"}}
        completion = self.post(body, signal)
        choice, usage = completion["choices"][0], completion.get("usage") or {}
        if choice["finish_reason"] != "stop":
            raise ValueError(f"the reply ended with {choice['finish_reason']}")
        counts = {
            "inputTokens": usage.get("prompt_tokens"),
            "outputTokens": usage.get("completion_tokens"),
            "cachedTokens": (usage.get("prompt_tokens_details") or {}).get("cached_tokens"),
        }
        return {**json.loads(choice["message"]["content"]), "usage": counts}

    def post(self, body, signal, may_retry=True):
        signal.raise_if_cancelled()
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {self.key or 'none'}"}
        try:
            response = urlopen(Request(self.url, json.dumps(body).encode(), headers), timeout=120)
        except HTTPError as refusal:
            response = refusal
        with response:
            text = response.read().decode(errors="replace")
        if response.status == 429 and may_retry:
            asked = response.headers.get("Retry-After", "")
            signal.wait(min(int(asked) if asked.isdecimal() else USUAL_WAIT_SECONDS, LONGEST_WAIT_SECONDS))
            return self.post(body, signal, may_retry=False)
        if response.status != 200 or '"choices"' not in text:  # Some gateways send an error with the status 200.
            said = text.replace(self.key, "***") if self.key else text
            raise ValueError(f"the provider answered {response.status}: {' '.join(said.split())[:500]!r}")
        return json.loads(text)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    base_url, name, directory = sys.argv[1:]
    runner = ExperimentRunner(directory, model=ChatModel(base_url, name), adapter=LedgerAdapter())
    try:
        print(json.dumps(runner.run(ledger_job())["gate"]))
    except ExperimentError as error:
        sys.exit(str(error))

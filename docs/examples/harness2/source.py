"""A source: it shows another engine's experiments to the session that owns them."""


class Subject:
    id = "my-experiments"

    def __init__(self, monitor, session_id):
        self.monitor, self.session_id = monitor, session_id

    def snapshot(self, session_id):
        if session_id != self.session_id:
            return []
        return [
            {name: job[name] for name in ("id", "status", "phase", "updatedAt")}
            | {"result": job["result"] and {name: job["result"][name] for name in ("eligible", "evidenceCount")}}
            for job in self.monitor.snapshot()["jobs"]
        ]

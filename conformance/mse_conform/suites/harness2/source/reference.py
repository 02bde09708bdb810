"""The reference source, over the engine that the kit plays."""

from mse_ref.harness2 import Monitor, MonitorSource


class Mirror(MonitorSource):
    def __init__(self, monitor: Monitor, session_id: str) -> None:
        super().__init__("mirror", monitor, session_id)

"""In the child: the model's address, served on virtual time. No other machine can be reached."""

import errno
import ipaddress
import os
import select
import socket
import ssl
import threading
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any
from weakref import WeakSet

from mse_conform.child import virtual_processes
from mse_conform.child.binding import Json, Kit
from mse_conform.hosts.live.model_server import Answer, ModelHandler


class Loopback:
    """A client in this process gets one end of a socket pair, on which what is sent has arrived at once.

    So the kit still knows when nothing more will happen. The agent's child processes use the port itself.
    """

    def __init__(self, kit: Kit) -> None:
        self._kit, self._waits = kit, virtual_processes.processes.waits
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._address = self._listener.getsockname()
        self._ours: WeakSet[socket.socket] = WeakSet()
        self.url = f"http://127.0.0.1:{self._address[1]}"
        self.elsewhere: dict[str, None] = {}
        """The other addresses that the agent has asked for."""
        self._replace(socket, "getaddrinfo", self._look_up)
        methods: dict[str, Callable[..., Any]] = {
            **dict.fromkeys(("connect", "connect_ex"), self._connect),
            **dict.fromkeys(("recv", "recv_into"), self._receive),
            **dict.fromkeys(("getsockname", "getpeername"), self._name),
            "sendall": self._send_all,
            "setsockopt": self._set_option,
        }
        for name, work in methods.items():
            self._replace(socket.socket, name, work)
        # Each new client would read all of the world's certificates, and has no use for them here.
        for name in ("load_verify_locations", "load_default_certs"):
            self._replace(ssl.SSLContext, name, lambda *_, **__: None)

    def listen(self) -> None:
        self._waits.scheduler.spawn(self._accept)

    def _accept(self) -> None:
        self._waits.readable(self._listener.fileno())
        client = self._listener.accept()[0]
        self.listen()
        self._serve(client, is_a_childs=True)

    def _serve(self, client: socket.socket, is_a_childs: bool = False) -> None:
        self._ours.add(client)
        with client:
            ModelHandler(client, self._address, _Model(self._kit, is_a_childs))  # type: ignore[arg-type]

    def _replace(self, owner: object, name: str, work: Callable[..., Any]) -> None:
        real = getattr(owner, name)
        setattr(owner, name, lambda *arguments, **options: work(real, *arguments, **options))

    def _look_up(self, real: Callable[..., Any], host: Any, *arguments: Any, **options: Any) -> Any:
        self._require_loopback(os.fsdecode(host or "localhost"))
        return real(host, *arguments, **options)

    def _require_loopback(self, host: str) -> None:
        if not _is_loopback(host):
            self.elsewhere[host] = None
            raise OSError(errno.ENETUNREACH, f"mse-conform lets an agent reach only this machine, and not {host}")

    def _connect(self, real: Callable[..., Any], client: socket.socket, address: Any) -> Any:
        if address != self._address:
            if client.family in (socket.AF_INET, socket.AF_INET6):
                self._require_loopback(address[0])
                self.elsewhere[f"{address[0]}:{address[1]}"] = None
            return real(client, address)
        near, far = socket.socketpair()
        with near:
            os.dup2(near.fileno(), client.fileno(), inheritable=False)
        client.settimeout(client.gettimeout())
        self._ours.add(client)
        self._waits.scheduler.spawn(lambda: self._serve(far))
        return 0

    def _name(self, real: Callable[..., Any], client: socket.socket) -> Any:
        return self._address if client in self._ours else real(client)

    def _set_option(self, real: Callable[..., Any], client: socket.socket, level: int, *option: Any) -> None:
        if client not in self._ours or level != socket.IPPROTO_TCP:
            real(client, level, *option)

    def _receive(self, real: Callable[..., Any], client: socket.socket, *arguments: Any) -> Any:
        if client in self._ours:
            self._wait(client, select.POLLIN)
        return real(client, *arguments)

    def _send_all(self, real: Callable[..., Any], client: socket.socket, content: Any, *flags: int) -> None:
        if client not in self._ours:
            return real(client, content, *flags)  # type: ignore[no-any-return]
        left = memoryview(content)
        while left:
            self._wait(client, select.POLLOUT)
            left = left[client.send(left, socket.MSG_DONTWAIT) :]
        return None

    def _wait(self, client: socket.socket, event: int) -> None:
        seconds = client.gettimeout()
        if seconds != 0 and not self._waits.polled(client.fileno(), event, seconds):
            raise TimeoutError("timed out")


class _Model:
    """What `ModelHandler` needs of a server."""

    def __init__(self, kit: Kit, is_a_childs: bool) -> None:
        self._kit, self._is_a_childs = kit, is_a_childs
        self.closing = threading.Event()

    def answer(self, body: Json) -> Answer:
        with virtual_processes.processes.real.calling("") if self._is_a_childs else nullcontext():
            return Answer(*self._kit.call("agent.request", body))


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"

"""Imports Hermes once, away from the network, and forks for each life of the host. Hermes's own Python runs it."""

import ctypes
import fcntl
import functools
import gc
import importlib
import json
import os
import runpy
import socket
import ssl
import struct
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_NEW_USERS, _NEW_NETWORK, _ADOPT_ORPHANS = 0x10000000, 0x40000000, 36
_SET_FLAGS, _UP_AND_RUNNING = 0x8914, 0x41
_IMPORTED_AHEAD = """
    hermes_state hermes_cli.profiles hermes_cli.models hermes_cli.nous_subscription plugins.memory agent.agent_init
    agent.memory_manager agent.conversation_loop agent.agent_runtime_helpers agent.anthropic_adapter agent.system_prompt
    agent.chat_completion_helpers agent.coding_context agent.gemini_native_adapter agent.transports.chat_completions
    tools.checkpoint_manager tools.tool_search openai.resources.chat httpcore unittest.mock
""".split()  # noqa: SIM905


def leave_the_network() -> bool:
    """Only Linux can, and only where it allows user namespaces. Loopback is then a private one."""
    user, group = os.getuid(), os.getgid()
    if sys.platform != "linux" or ctypes.CDLL(None).unshare(_NEW_USERS | _NEW_NETWORK):
        return False
    for name, content in {"setgroups": "deny", "uid_map": f"{user} {user} 1", "gid_map": f"{group} {group} 1"}.items():
        Path("/proc/self", name).write_text(content)
    with socket.socket() as any_socket:
        fcntl.ioctl(any_socket, _SET_FLAGS, struct.pack("16sh22x", b"lo", _UP_AND_RUNNING))
    return True


def can_leave_the_network() -> bool:
    """Some systems grant the namespace and then forbid setting it up, which cannot be undone."""
    if not (trial := os.fork()):
        with suppress(OSError):
            os._exit(not leave_the_network())
        os._exit(1)
    return os.waitpid(trial, 0)[1] == 0


def main(address: str, network: str) -> None:
    is_cut_off = network == "off" and can_leave_the_network() and leave_the_network()
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_ADOPT_ORPHANS, 1, 0, 0, 0)  # So that the kit finds a plugin's daemons.
    kit = socket.socket(socket.AF_UNIX)
    kit.connect(address)
    kit.sendall(b"%16d" % os.getpid())
    with socket.create_server(("127.0.0.1", 0)) as listener:  # The kit serves the model on it.
        socket.send_fds(kit, [b"."], [listener.fileno()])
    importlib.import_module("run_agent")
    for name in _IMPORTED_AHEAD:
        with suppress(ImportError):
            importlib.import_module(name)
    if network == "off":  # Each life would read the certificates five times over, and use none.
        vars(ssl)["create_default_context"] = functools.cache(ssl.create_default_context)
        importlib.import_module("httpx").create_ssl_context()
    live = runpy.run_path(str(Path(__file__).with_name("life.py")))["live"]
    gc.freeze()

    def send(**row: object) -> None:
        kit.sendall(json.dumps(row).encode() + b"\n")

    send(result={"version": sys.modules["hermes_cli"].__version__, "cutOff": is_cut_off, "paths": sys.path})
    orders = map(json.loads, kit.makefile("rb"))
    for order in orders:
        if "shell" in order:
            environment = {**os.environ, "HERMES_HOME": order["home"]}
            send(result=subprocess.call(order["shell"], shell=True, env=environment, stdin=subprocess.DEVNULL))
        elif life := os.fork():
            while (ended := os.wait())[0] != life:
                pass
            send(exited=os.waitstatus_to_exitcode(ended[1]))
        else:
            return live(order, orders, send)  # type: ignore[no-any-return]
    return None


if __name__ == "__main__":
    del sys.path[0]  # This folder, whose names would hide a plugin's.
    main(*sys.argv[1:])

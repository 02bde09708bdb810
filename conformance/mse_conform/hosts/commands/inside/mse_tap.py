"""Started in place of the core. It hands each request to the kit, and is quick to load."""

import os
import sys
from _socket import AF_UNIX, SHUT_WR, socket

FOLDER = os.path.dirname(os.path.abspath(__file__))


def ask(way: bytes, request: bytes) -> bytes:
    kit = socket(AF_UNIX)
    try:
        kit.connect(os.path.join(FOLDER, "socket"))
        kit.sendall(way + b"\n" + request)
        kit.shutdown(SHUT_WR)
        return b"".join(iter(lambda: kit.recv(2**16), b""))
    finally:
        kit.close()


def main() -> int:
    serves, reply = sys.argv[-1] == "serve", b""
    for request in filter(bytes.strip, sys.stdin.buffer) if serves else [sys.stdin.buffer.read()]:
        if not (reply := ask(b"command", request)):
            return 1
        sys.stdout.buffer.write(reply)
        sys.stdout.buffer.flush()
    return not (serves or reply.startswith(b'{"ok":true'))


if __name__ == "__main__":
    sys.exit(main())

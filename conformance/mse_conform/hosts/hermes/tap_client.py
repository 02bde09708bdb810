"""Stands in for the core's script when a plugin starts it in a way that the kit cannot serve in its own process."""

import os
import socket
import sys

if __name__ == "__main__":
    serves = sys.argv[-1] == "serve"
    os.chdir(os.path.dirname(os.path.abspath(__file__)))  # A socket's whole path may be too long.
    reply = b""
    for request in filter(bytes.strip, sys.stdin.buffer) if serves else [sys.stdin.buffer.read()]:
        with socket.socket(socket.AF_UNIX) as tap:
            tap.connect("tap")
            tap.sendall(os.environ.get("MSE_CONFORM_CHILD", "").encode() + b"\n" + request)
            tap.shutdown(socket.SHUT_WR)
            reply = tap.makefile("rb").read()
        sys.stdout.buffer.write(reply)
        sys.stdout.buffer.flush()
        if not reply:
            sys.exit(1)
    sys.exit(not (serves or reply.startswith(b'{"ok":true')))

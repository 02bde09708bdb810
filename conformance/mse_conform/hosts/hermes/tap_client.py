"""Stands in for the core's script when a plugin starts it in a way that the kit cannot serve in its own process."""

import os
import socket
import sys

if __name__ == "__main__":
    request = sys.stdin.buffer.read()
    os.chdir(os.path.dirname(os.path.abspath(__file__)))  # A socket's whole path may be too long.
    with socket.socket(socket.AF_UNIX) as tap:
        tap.connect("tap")
        tap.sendall(request)
        tap.shutdown(socket.SHUT_WR)
        reply = tap.makefile("rb").read()
    sys.stdout.buffer.write(reply)
    sys.exit(not reply.startswith(b'{"ok":true'))

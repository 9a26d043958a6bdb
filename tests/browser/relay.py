"""A network between a browser and the test's server, which can go quiet as Wi-Fi does."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self._target, self._listener = ("127.0.0.1", port), socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._sockets, self._deaf = [self._listener], set()
        self._clients = []
        threading.Thread(target=self._accept, daemon=True).start()

    def go_quiet(self, only_replies=False):
        """Drop all that the present connections carry, and tell neither end. New connections work."""
        self._deaf.update(self._clients if only_replies else self._sockets)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, server = self._listener.accept()[0], socket.create_connection(self._target)
                self._sockets += [client, server]
                self._clients.append(client)
                for ends in ((client, server), (server, client)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if sink not in self._deaf:
                    sink.sendall(data)
            if sink not in self._deaf:
                sink.shutdown(socket.SHUT_WR)

    def close(self):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

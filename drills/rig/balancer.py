"""A TCP load balancer on loopback, in the place of a cluster's."""

import contextlib
import itertools
import socket
import threading
import time

CHECK_SECONDS = 1


def background(task, *arguments):
    threading.Thread(target=task, args=arguments, daemon=True).start()


class Balancer:
    """New connections go in turn to the replicas that are ready. Open ones are left alone, as in Kubernetes."""

    def __init__(self, replicas):
        self.loses_answers = False
        self._replicas = replicas
        self._unready = set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.target = f"127.0.0.1:{self._listener.getsockname()[1]}"
        background(self._accept)
        for replica in replicas:
            background(self._check, replica)

    def _check(self, replica):
        while True:
            (self._unready.discard if replica.is_ready(CHECK_SECONDS) else self._unready.add)(replica)
            time.sleep(CHECK_SECONDS)

    def _accept(self):
        for turn in itertools.count():
            client, _ = self._listener.accept()
            ready = [replica for replica in self._replicas if replica not in self._unready] or self._replicas
            background(self._serve, client, ready[turn % len(ready)])

    def _serve(self, client, replica):
        with client, contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", replica.port)) as server:
            background(self._copy, client, server, lambda: False)
            self._copy(server, client, lambda: self.loses_answers)

    @staticmethod
    def _copy(source, sink, loses):
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(1 << 16):
                if not loses():
                    sink.sendall(data)
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

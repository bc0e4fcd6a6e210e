"""A client for Kith's sidecar, on the standard library alone. docs/sidecar.md lists the commands and events."""

import itertools
import select
import socket
import struct
import subprocess

_COUNT, _INTEGER, _REAL = struct.Struct("<I"), struct.Struct("<q"), struct.Struct("<d")


class Failed(Exception):
    def __init__(self, reason, message):
        super().__init__(f"{reason}: {message}")
        self.reason = reason


class Agent:
    """Starts a sidecar and drives it. Use it from one thread, and poll it every frame."""

    def __init__(self, command=("kith", "agent")):
        self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        with self.process.stdout as output:
            words = output.readline().split()
        if words[:2] != [b"kith-agent", b"1"]:
            self.process.kill()
            self.process.wait()
            raise ConnectionError(f"{command[0]} did not start a sidecar of version 1")
        self._socket = socket.create_connection(("127.0.0.1", int(words[2])))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.sendall(words[3])
        self._calls = itertools.count(1)
        self._chunk = memoryview(bytearray(1 << 18))
        self._received = bytearray()
        self._events = []

    def tell(self, command, *arguments):
        """Does not wait. If the command fails, `poll` returns a `failed` event with the number 0."""
        self._send(command, 0, *arguments)

    def ask(self, command, *arguments):
        """Does not wait. Returns the number that its `done` or `failed` event will have."""
        number = next(self._calls)
        self._send(command, number, *arguments)
        return number

    def call(self, command, *arguments):
        """Waits for the result, or raises `Failed`. Events that come meanwhile are kept for `poll`."""
        number = self.ask(command, *arguments)
        for index in itertools.count():
            while index == len(self._events):
                self._receive(None)
            if self._events[index][:2] == ["done", number]:
                return self._events.pop(index)[2]
            if self._events[index][:2] == ["failed", number]:
                raise Failed(*self._events.pop(index)[2:4])

    def poll(self, seconds=0):
        """Returns the events so far, each a list that starts with its name. Waits up to `seconds` if there is none."""
        self._receive(0 if self._events else seconds)
        events, self._events = self._events, []
        return events

    def close(self):
        """Leaves, and waits until the sidecar has said its goodbyes."""
        self._socket.close()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def _send(self, *values):
        self._socket.sendall(_sized(b"", b"".join(map(_encode, values))))

    def _receive(self, seconds):
        if not select.select([self._socket], [], [], seconds)[0]:
            return
        count = self._socket.recv_into(self._chunk)
        if not count:
            raise ConnectionError("The sidecar has exited")
        self._received += self._chunk[:count]
        while len(self._received) >= 4 and len(self._received) >= (end := 4 + _COUNT.unpack_from(self._received)[0]):
            at, event = 4, []
            while at < end:
                value, at = _decode(self._received, at)
                event.append(value)
            self._events.append(event)
            del self._received[:end]


def _sized(tag, data):
    return tag + _COUNT.pack(len(data)) + data


def _encode(value):
    if value is None:
        return b"n"
    if isinstance(value, bool):
        return b"t" if value else b"f"
    if isinstance(value, int):
        return b"i" + _INTEGER.pack(value)
    if isinstance(value, float):
        return b"d" + _REAL.pack(value)
    if isinstance(value, str):
        return _sized(b"s", value.encode())
    if isinstance(value, (list, tuple)):
        return b"l" + _COUNT.pack(len(value)) + b"".join(map(_encode, value))
    if isinstance(value, dict):
        return b"m" + _COUNT.pack(len(value)) + b"".join(_encode(key) + _encode(each) for key, each in value.items())
    return _sized(b"b", memoryview(value).tobytes())


def _decode(data, at):
    """Returns the value that starts at `at`, and where the next one starts."""
    tag, at = chr(data[at]), at + 1
    if tag in "ntf":
        return {"n": None, "t": True, "f": False}[tag], at
    if tag in "id":
        return (_INTEGER if tag == "i" else _REAL).unpack_from(data, at)[0], at + 8
    count, at = _COUNT.unpack_from(data, at)[0], at + 4
    if tag in "sb":
        content = bytes(data[at:at + count])
        return content.decode() if tag == "s" else content, at + count
    values = []
    for _ in range(count if tag == "l" else 2 * count):
        value, at = _decode(data, at)
        values.append(value)
    return values if tag == "l" else dict(zip(values[::2], values[1::2])), at

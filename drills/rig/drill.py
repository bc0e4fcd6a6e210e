"""One run of a drill, with its scratch folder and its processes."""

import contextlib
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
# Below the ports that the system gives to outgoing connections, one of which could take a port before its service does.
_PORTS = iter(random.sample(range(20000, 30000), 1000))


class Broke(Exception):
    """The drill did not hold."""


class Missing(Exception):
    """The drill cannot run on this machine."""


def expect(condition, otherwise):
    if not condition:
        raise Broke(otherwise)


def free_port():
    """Free for TCP and UDP, and never given twice."""
    for port in _PORTS:
        with socket.socket() as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp, contextlib.suppress(OSError):
            tcp.bind(("127.0.0.1", port))
            udp.bind(("127.0.0.1", port))
            return port
    raise Missing("It found no free port.")


def run(*command, check=True, **options):
    """Runs a program to its end. A failure breaks the drill, with the end of what the program said."""
    done = subprocess.run([str(part) for part in command], capture_output=True, text=True, timeout=900, **options)
    if check and done.returncode != 0:
        raise Broke(f"{Path(command[0]).name} failed:\n{(done.stdout + done.stderr)[-3000:]}")
    return done


class Drill:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="kith-drill-"))
        # PostgreSQL may run as another user, and must get through to its own folder.
        self.folder.chmod(0o711)
        self._began = time.monotonic()
        self._running = {}

    def say(self, text):
        print(f"{time.monotonic() - self._began:4.0f} s  {text}", file=sys.stderr, flush=True)

    def start(self, name, *command, stdin=subprocess.DEVNULL, **options):
        """Starts a process that must live until it is stopped. It writes to NAME.log."""
        with open(self.folder / f"{name}.log", "a") as log:
            self._running[name] = subprocess.Popen(
                [str(part) for part in command], stdin=stdin, stdout=log, stderr=log,
                start_new_session=True, **options)
        return self._running[name]

    def pause(self, name):
        self._running[name].send_signal(signal.SIGSTOP)

    def wake(self, name):
        self._running[name].send_signal(signal.SIGCONT)

    def stop(self, name, how=signal.SIGTERM, seconds=60):
        process = self._running.pop(name)
        process.send_signal(how)
        try:
            process.wait(seconds)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()

    def wait_until(self, what, condition, seconds=60):
        """Returns the condition's first true value. A refused connection counts as false."""
        deadline = time.monotonic() + seconds
        while True:
            for name, process in self._running.items():
                if process.poll() is not None:
                    raise Broke(f"{name} exited:\n{(self.folder / f'{name}.log').read_text()[-3000:]}")
            try:
                if value := condition():
                    return value
            except OSError:
                pass
            expect(time.monotonic() < deadline, f"Waited {seconds} s in vain until {what}")
            time.sleep(0.3)

    @classmethod
    def main(cls, scenario):
        """Prints the figure that `scenario(drill)` returns. Exits with 1 if it broke, and 2 if it could not run."""
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        drill = cls()
        try:
            try:
                figure = scenario(drill)
            finally:
                for name in reversed(list(drill._running)):
                    drill.stop(name, seconds=10)
        except Broke as broke:
            sys.exit(f"The drill did not hold. {broke}\nIts logs are in {drill.folder}")
        except (Missing, KeyboardInterrupt) as cause:
            shutil.rmtree(drill.folder)
            print(f"The drill could not run. {str(cause) or 'It was interrupted.'}", file=sys.stderr)
            sys.exit(2)
        shutil.rmtree(drill.folder)
        print(figure)

"""Players on the hosts of a small Internet, and what each of them got from each other."""

import collections
import itertools
import json
import math
import subprocess
import time
from pathlib import Path

from . import programs
from .crowd import GRACE_SECONDS
from .drill import Broke, Missing, expect, run

# For the last updates to arrive before anyone leaves.
LINGER_SECONDS = 0.7
# An agent that waits this long for its turn on the processor says nothing about the network.
STARVED_MS = 100
ATTEMPTS = 3
_answers = itertools.count()


class Console:
    """One process on one host, which plays any number of players."""

    def __init__(self, internet, host):
        self.host = host
        self._drill = internet.drill
        *java, classpath = programs.kith_java()
        classes = self._drill.folder / "classes"
        if not classes.exists():
            run(programs.java().resolve().with_name("javac"), "-proc:none", "-cp", classpath, "-d", classes,
                Path(__file__).with_name("Players.java"))
        self._process = host.start(host.name, java[0], internet.resolver, *java[1:], f"{classpath}:{classes}",
                                   "Players", stdin=subprocess.PIPE, text=True)

    def order(self, order, **details):
        """Returns a function that waits until it is carried out, and returns the events so far."""
        answer = self._drill.folder / f"answer-{next(_answers)}.json"
        print(json.dumps({"order": order, "answer": str(answer), **details}), file=self._process.stdin, flush=True)

        def wait():
            self._drill.wait_until(f"{self.host.name} has obeyed '{order}'", answer.exists, 180)
            return json.loads(answer.read_text())
        return wait


class Match:
    """A world of its own, in which everyone within 20 of another hears it."""

    def __init__(self, tracker, world):
        self._tracker = tracker
        self._world = world
        self._consoles = []
        self._pending = []
        self._events = collections.defaultdict(list)
        self._ended_at = math.inf
        tracker.ask("PUT", f"/v1/worlds/{world}", {"aoeRadius": 20, "addressSharing": "anyone"})

    def join(self, console, players=None, sharing="ANYONE", uplink_kbps=10_000, lend_kbps=0):
        """By default there is one player, named after the host. With an uplink of 0 the agent is given no figure."""
        tickets = [self._tracker.ask("POST", f"/v1/worlds/{self._world}/tickets", {"player": player})["ticket"]
                   for player in players or [console.host.name]]
        self._pending.append(console.order("join", tickets=tickets, sharing=sharing, uplinkKbps=uplink_kbps,
                                           lendKbps=lend_kbps))
        if console not in self._consoles:
            self._consoles.append(console)

    def play(self, consoles, size, hertz=10, x=0):
        """Their players step into the world, and publish updates of this size. With size 0 they only listen."""
        self._settle()
        self._pending += [console.order("play", bytes=size, hertz=hertz, x=x) for console in consoles]

    def watch(self, console):
        """From now on its players' `estimate` and `lent` bytes are events, 20 times a second."""
        self._pending.append(console.order("watch"))

    def end(self):
        self._ended_at = time.monotonic()
        time.sleep(LINGER_SECONDS)
        self._pending += [console.order("leave") for console in self._consoles]
        self._settle()

    def events(self, player, kind, other=""):
        return self._events[player, kind, other]

    def longest_wait_ms(self):
        return max((event["number"] for (_, kind, _), events in self._events.items() if kind == "waited"
                    for event in events if event["at"] < self._ended_at), default=0)

    def transport(self, player):
        return self.events(player, "transport")[0]["path"]

    def expect_no_new_join(self, source, receiver):
        for event in self.events(receiver, "left", source):
            expect(event["at"] > self._ended_at, f"{receiver} was told that {source} had left")
        expect(not self.events(receiver, "ended"), f"The match ended for {receiver}")

    def stream(self, source, receiver):
        entered = self.events(receiver, "entered", source)
        expect(entered, f"{receiver} was never told of {source}")
        return Stream(entered[0]["at"], self._ended_at, self.events(source, "sent"),
                      self.events(receiver, "got", source))

    def _settle(self):
        while self._pending:
            for event in self._pending.pop(0)():
                self._events[event["player"], event["kind"], event["other"]].append(event)


class Stream:
    """One source's updates at one receiver, from when the receiver was told of the source."""

    def __init__(self, met_at, ended_at, sent, got):
        self.met_at = met_at
        self._ended_at = ended_at
        self._sent = sent
        self._got = [update for update in got if update["at"] < ended_at]
        self._numbers = {update["number"] for update in got}

    def delivered(self, grace=GRACE_SECONDS):
        """How many came, and of how many that were owed."""
        owed = {update["number"] for update in self._sent if self.met_at + grace <= update["at"] < self._ended_at}
        expect(owed, "The machine is too slow: the match ended before any update was owed")
        return len(owed & self._numbers), len(owed)

    def direct_after(self):
        """In seconds; infinite if it never was."""
        return min((update["at"] - self.met_at for update in self._got if update["path"] == "DIRECT"),
                   default=math.inf)

    def longest_gap(self, start, end=math.inf):
        """In seconds, among the gaps that reach into this time."""
        times = [self.met_at, *(update["at"] for update in self._got), self._ended_at]
        return max(later - earlier for earlier, later in zip(times, times[1:]) if later > start and earlier < end)

    def paths(self, start, end=math.inf):
        return {update["path"] for update in self._got if start <= update["at"] < end}


def attempt(drill, tracker, world, play):
    """Returns what `play(match)` does. A match that fails is played again, but only if an agent was starved in it."""
    for index in range(ATTEMPTS):
        match = Match(tracker, f"{world}-{index}")
        try:
            return play(match)
        except Broke as broke:
            if match.longest_wait_ms() < STARVED_MS:
                raise
            drill.say(f"{broke}, but an agent waited {match.longest_wait_ms()} ms for the processor")
    raise Missing(f"The machine is too busy: agents were starved in all of {ATTEMPTS} matches.")


def warm_up(drill, tracker, consoles):
    """So that no figure is that of code which has yet to be loaded."""
    drill.say("Warming up")
    match = Match(tracker, "warm-up")
    for console in consoles:
        match.join(console)
    match.play(consoles, 200)
    time.sleep(3)
    match.end()

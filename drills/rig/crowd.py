"""Groups of real agents, and the measures that a drill holds them to."""

import csv
import json
import math
import subprocess
import time
from pathlib import Path

from . import programs
from .drill import expect

RADIUS = 20
# Four update intervals.
LONGEST_GAP_MS = 400
LEAST_DELIVERED_SHARE = 0.999
# A player is owed updates, and a gap is counted, from this long after it comes into range.
GRACE_SECONDS = 1
# From a stranger's first step until it is in range.
APPROACH_SECONDS = 0.3


class Crowd:
    """One process plays every group."""

    def __init__(self, drill):
        self.drill = drill
        self._process = drill.start("crowd", *programs.kith_java(optimising=True),
                                    Path(__file__).with_name("Crowd.java"), stdin=subprocess.PIPE, text=True)

    def warm_up(self, tracker):
        """So that no figure is that of code which has yet to be compiled."""
        self.drill.say("Warming up")
        self.neighbours(tracker, "warm-up", 8).figures()
        return self

    def neighbours(self, tracker, world, seconds):
        """Two rings of eight, who walk but never leave each other's range.

        Half have uplinks too small for seven copies and need relays. Two show their address to nobody, so all that
        they send and get goes through a gateway.
        """
        def place(player, at):
            angle = math.tau * player / 8 + at / 4
            return 1000 * (player // 8) + 8 * math.cos(angle), 8 * math.sin(angle)

        rows = [(at, player, *place(player, at)) for player in range(16) for at in range(seconds + 1)]
        return self._play(tracker, world, world, rows, "512:1,4000:1", 2 / 16)

    def strangers(self, tracker, world, set_off, seconds):
        """Two pairs who have never been near each other. At `set_off`, one of each runs up to the other."""
        def distance(at):
            return min(1.5 * RADIUS, max(RADIUS / 2, 1.5 * RADIUS - (at - set_off) / APPROACH_SECONDS * RADIUS / 2))

        moments = sorted({*range(seconds + 1), set_off + 2 * APPROACH_SECONDS})
        rows = [(at, player, 1000 * (player // 2) + player % 2 * distance(at), 1000 * set_off)
                for player in range(4) for at in moments]
        return self._play(tracker, world, f"{world}-strangers-{set_off}", rows, "1000", 0)

    def _play(self, tracker, world, name, rows, uplinks, opt_out_share):
        folder = self.drill.folder / name
        folder.mkdir()
        rows = [(at, f"{name}-{player}", x, y) for at, player, x, y in rows]
        with open(folder / "movement.csv", "w", newline="") as movement:
            csv.writer(movement).writerows(
                [("time", "player", "x", "y"), *((at, player, f"{x:.2f}", f"{y:.2f}") for at, player, x, y in rows)])
        tracker.ask("PUT", f"/v1/worlds/{world}", {"aoeRadius": RADIUS, "addressSharing": "anyone"})
        tickets = {player: tracker.ask("POST", f"/v1/worlds/{world}/tickets", {"player": player})["ticket"]
                   for player in sorted({row[1] for row in rows})}
        order = {"folder": str(folder), "radius": RADIUS, "uplinks": uplinks, "optOutShare": opt_out_share,
                 "tickets": tickets}
        print(json.dumps(order), file=self._process.stdin, flush=True)
        return Group(self.drill, folder, list(tickets), rows[-1][0])


class Group:
    def __init__(self, drill, folder, players, seconds):
        self.players = players
        self._drill = drill
        self._folder = folder
        self._seconds = seconds

    def now(self):
        """The seconds played."""
        start = self._read("start.json", "have joined")
        return time.time() - start

    def reach(self, second):
        """Sleeps until that second of play, and returns by how much it missed it."""
        time.sleep(max(0, second - self.now()))
        return self.now() - second

    def expect_playing(self, more_seconds):
        expect(self.now() + more_seconds < self._seconds, "The machine is too slow: the crowd's time ran out first")

    def figures(self):
        """Waits until all have left."""
        return self._read("figures.json", "have left")

    def expect_every_path(self):
        figures = self.figures()
        direct, relayed = figures["directShare"], figures["peerRelayShare"]
        expect(min(direct, relayed, figures["deliveredShare"] - direct - relayed) > 0.05,
               f"Each of the three paths should have carried 5% of the copies: {figures}")
        return figures

    def expect_no_gap(self):
        """Returns the figures in words."""
        figures = self.expect_every_path()
        expect(figures["longestGapMs"] <= LONGEST_GAP_MS and figures["deliveredShare"] >= LEAST_DELIVERED_SHARE,
               f"Streams between known neighbours had a gap: {figures}")
        return (f"longest gap {figures['longestGapMs']} ms, "
                f"deliveredShare {figures['deliveredShare']:.4f} of {figures['owedCopies']} copies")

    def found_within(self):
        """For strangers: the seconds from setting off until the last had an update. It is never under 1.3."""
        figures = self.figures()
        expect(figures["deliveredShare"] > 0, f"The strangers never found each other: {figures}")
        return APPROACH_SECONDS + GRACE_SECONDS + figures["longestGapMs"] / 1000

    def expect_counted_once(self, ledger):
        """Returns the figure in words. An agent has left only once its last receipts were answered."""
        relayed = self.figures()["relayedBytes"]
        accounts = [ledger.ask("GET", f"/v1/accounts/{player}") for player in self.players]
        given, taken = (sum(account[total] for account in accounts) for total in ("givenBytes", "takenBytes"))
        expect(given == taken == relayed,
               f"Receivers got {relayed} bytes through relays, but the ledger has {given} given and {taken} taken")
        return f"the ledger credited {given} of {relayed} relayed bytes"

    def _read(self, file, what):
        path = self._folder / file
        self._drill.wait_until(f"the players of {self._folder.name} {what}", path.exists, self._seconds + 120)
        return json.loads(path.read_text())

"""Walks in a circle, and says who it meets. Usage: python3 walk.py kith agent < ticket.txt"""

import math
import struct
import sys
import time

import kith

with kith.Agent(sys.argv[1:] or ["kith", "agent"]) as agent:
    me = agent.call("join", sys.stdin.readline(), {})
    print(f"{me['name']} is player {me['player']} in {me['world']}", flush=True)
    heard = set()
    while True:
        for event, *fields in agent.poll():
            if event == "update" and fields[0] not in heard:
                player, _, payload, _, _, path = fields[:6]
                heard.add(player)
                print(f"{agent.call('name', player)} sent {len(payload)} bytes, {path}", flush=True)
            elif event == "exit":
                heard.discard(fields[0])
            elif event in ("end", "failed"):
                sys.exit(f"{event}: {fields}")
        x, y = 5 * math.cos(time.monotonic()), 5 * math.sin(time.monotonic())
        agent.tell("move", x, y, 0)
        agent.tell("publish", "state", struct.pack("<ff", x, y))
        time.sleep(0.05)

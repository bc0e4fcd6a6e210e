"""The drill's Python game. `run` says what each game reads and prints."""

import struct
import sys
import time

import kith

FRAME_SECONDS = 1 / 60

ticket = input()
began = time.monotonic()
with kith.Agent(sys.argv[1:]) as agent:
    listening = time.monotonic()
    agent.call("join", ticket, {"uplinkKbps": 20000})
    print("joined", agent.process.pid, 1000 * (listening - began), 1000 * (time.monotonic() - began), flush=True)
    start, end = map(float, input().split())
    names, asked, lines = {}, {}, []
    due = time.monotonic()
    while (now := time.monotonic()) < end:
        if now >= due:
            due = now + FRAME_SECONDS
            agent.tell("move", 0, 0, 0)
            sent = time.monotonic()
            asked[agent.ask("publish", "state", struct.pack("<d992x", sent))] = sent
        for event, subject, *fields in agent.poll(max(0, due - time.monotonic())):
            if event == "enter":
                names[subject] = fields[1]
            elif event in ("update", "done"):
                sent = asked.pop(subject) if event == "done" else struct.unpack_from("<d", fields[1])[0]
                if sent >= start:
                    lines.append(f"{'sidecar' if event == 'done' else names[subject]} {1000 * (time.monotonic() - sent)}")
    print(*lines, "played", sep="\n", flush=True)
    input()

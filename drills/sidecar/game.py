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
    due, in_company = time.monotonic(), False
    while (now := time.monotonic()) < end:
        if now >= due:
            due, in_company = now + FRAME_SECONDS / 2, not in_company
            payload = struct.pack("<d992x", now)
            if in_company:
                agent.tell("publish", "state", payload)
                agent.tell("move", 1, 0, 0)
            else:
                asked[agent.ask("publish", "alone", payload)] = now
        for event, subject, *fields in agent.poll(max(0, due - time.monotonic())):
            if event == "enter":
                names[subject] = fields[1]
            elif event in ("update", "done"):
                sent = asked.pop(subject) if event == "done" else struct.unpack_from("<d", fields[1])[0]
                if sent >= start:
                    lines.append(f"{'sidecar' if event == 'done' else names[subject]} {1000 * (time.monotonic() - sent)}")
    print(*lines, "played", sep="\n", flush=True)
    input()

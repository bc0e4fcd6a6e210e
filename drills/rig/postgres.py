"""A PostgreSQL of the drill's own: Debian's where it is installed."""

import os
import shutil
from pathlib import Path

from . import programs
from .drill import run


def start(drill, host, port, database, user, password):
    """Returns a function that starts it again, once the drill has stopped "postgres"."""
    tools = programs.find("initdb", "postgresql", also=sorted(Path("/usr/lib/postgresql").glob("*/bin"))[::-1]).parent
    home = drill.folder / "postgres"
    home.mkdir(0o700)
    (home / "password").write_text(password)
    # PostgreSQL refuses to run as root.
    owner = {"user": "nobody", "cwd": home} if os.geteuid() == 0 else {}
    if owner:
        shutil.chown(home, "nobody")
        shutil.chown(home / "password", "nobody")
    run(tools / "initdb", "-D", home / "data", "-U", user, "--pwfile", home / "password", "-A", "scram-sha-256",
        "-E", "UTF8", "--no-locale", **owner)
    login = {"PGHOST": host, "PGPORT": str(port), "PGUSER": user, "PGPASSWORD": password}

    def launch():
        drill.start("postgres", tools / "postgres", "-D", home / "data", "-h", host, "-p", port, "-k", home, **owner)
        drill.wait_until("PostgreSQL answers", lambda: not run(tools / "pg_isready", env=login, check=False).returncode)

    launch()
    run(tools / "createdb", database, env=login)
    return launch

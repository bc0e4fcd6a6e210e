"""Finds the programs that a drill needs."""

import os
import shutil
from pathlib import Path

from .drill import PROJECT, Missing, run

INSTALLED = PROJECT / "target" / "drill-programs"


def find(program, package, also=()):
    """Looks in `also` and on the PATH, and then installs conda-forge's package under target/."""
    prefix = INSTALLED / package
    path = os.pathsep.join(map(str, [*also, os.environ["PATH"], prefix / "bin"]))
    if not shutil.which(program, path=path) and shutil.which("micromamba"):
        run("micromamba", "create", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge", package,
            check=False)
    found = shutil.which(program, path=path)
    if not found:
        raise Missing(f"It needs {program} on the PATH, or a micromamba that can install conda-forge's {package}.")
    return Path(found)


def java():
    return find("java", "openjdk", also=[Path(os.environ["JAVA_HOME"], "bin")] if "JAVA_HOME" in os.environ else [])

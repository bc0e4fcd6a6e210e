"""Finds the programs that a drill needs."""

import functools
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


@functools.cache
def kith():
    """The launcher, once it has built what is stale."""
    run(PROJECT / "kith", "--help")
    return PROJECT / "kith"


def kith_java(optimising=False):
    """The start of a command that runs any class of Kith's.

    Many JVMs share the machine, so by default each does without the optimising compiler and the cores that it takes.
    """
    return [java(), "-XX:+UseSerialGC", "-Xms256m", "-Xmn96m", *([] if optimising else ["-XX:TieredStopAtLevel=1"]),
            "-cp", kith().parent / "cli" / "target" / "launcher" / "lib" / "*"]

"""A small Internet of network namespaces: hosts, routers with Linux's own NAT, and `kith up` in the middle.

The drill starts again inside a namespace of its own, so it cannot reach or change the machine's networks. Every
other namespace is held by a process of the drill's, and goes with it.
"""

import itertools
import json
import os
import shutil
import ssl
import subprocess
import sys
import urllib.parse

from . import programs
from .drill import Drill, Missing, run
from .rest import Rest

# From the blocks that are set aside for benchmarks.
SERVER_NAME, SERVER_IPV4, SERVER_IPV6 = "kith.test", "198.18.0.1", "2001:2::1"
_INSIDE = "KITH_DRILL_NAMESPACE"
_numbers = itertools.count(2)


def main(scenario):
    """Like `Drill.main`, for a `scenario(drill, internet)`."""
    os.environ["PATH"] += os.pathsep + "/usr/sbin"
    Drill.main((lambda drill: scenario(drill, Internet(drill))) if _INSIDE in os.environ else _enter)


def _enter(drill):
    missing = [program for program in ("unshare", "nsenter", "ip", "tc", "nft") if not shutil.which(program)]
    if missing:
        raise Missing(f"It needs {', '.join(missing)}, from the packages util-linux, iproute2 and nftables.")
    trial = "ip link add name one type bridge && ip link add type veth && nft add table ip t"
    if os.geteuid() != 0 or run("unshare", "--net", "sh", "-c", trial, check=False).returncode != 0:
        raise Missing("It needs root, with the right to make network namespaces, bridges and nftables rules.")
    drill.say("Building")
    programs.kith()
    shutil.rmtree(drill.folder)
    os.execvpe("unshare", ["unshare", "--net", sys.executable, *sys.argv], os.environ | {_INSIDE: "1"})


class Namespace:
    """Its one interface towards the Internet is `eth0`."""

    def __init__(self, drill, name):
        self.name = name
        self._drill = drill
        holder = drill.start(f"namespace-{name}", "unshare", "--net", "cat", stdin=subprocess.PIPE)
        self._pid = holder.pid
        while os.readlink(f"/proc/{holder.pid}/ns/net") == os.readlink("/proc/self/ns/net"):
            os.sched_yield()
        self.shell("ip link set lo up")

    def command(self, *command):
        return ["nsenter", "--target", self._pid, "--net", *command]

    def shell(self, script):
        return run(*self.command("sh", "-ec", script)).stdout

    def start(self, name, *command, **options):
        return self._drill.start(name, *self.command(*command), **options)

    def _plug_into(self, shell):
        """Runs a cable from `eth0` to the bridge of the namespace whose shell is given."""
        port = f"port{next(_numbers)}"
        shell(f"ip link add {port} type veth peer name eth0 netns {self._pid}; ip link set {port} master bridge up")
        self.shell("ip link set eth0 up")

    def _take_public_address(self):
        number = next(_numbers)
        self.address = f"198.18.{number >> 8}.{number & 255}"
        self.shell(f"ip -4 address flush dev eth0; ip address add {self.address}/16 dev eth0")


class Router(Namespace):
    """A NAT of the kind `home`, `symmetric` or `blocked`, which lets no UDP out. It does not hairpin."""

    def __init__(self, internet, name, kind):
        super().__init__(internet.drill, name)
        self._kind = kind
        self.subnet = f"192.168.{next(_numbers)}"
        self._plug_into(internet.shell)
        self._take_public_address()
        self.shell(f"ip link add name bridge up type bridge; ip address add {self.subnet}.1/24 dev bridge;"
                   "echo 1 > /proc/sys/net/ipv4/ip_forward")
        self._load_rules("")

    def rebind(self):
        """Forgets every flow, which Linux does when the address goes, and uses other ports from now on."""
        first = 10000 + 100 * next(_numbers)
        self._load_rules(f"to :{first}-{first + 99}")
        self.shell(f"ip -4 address flush dev eth0; ip address add {self.address}/16 dev eth0")

    def drop(self, match):
        """Silently drops the forwarded packets that an nftables expression matches."""
        self.shell(f"nft 'insert rule ip router passing {match} drop'")

    def _load_rules(self, ports):
        run(*self.command("nft", "-f", "-"), input=f"""
            flush ruleset
            table ip router {{
                chain leaving {{
                    type nat hook postrouting priority 100
                    oifname eth0 meta l4proto udp masquerade {"fully-random" if self._kind == "symmetric" else ports}
                    oifname eth0 masquerade
                }}
                chain arriving {{
                    type filter hook input priority 0; policy drop
                }}
                chain passing {{
                    type filter hook forward priority 0
                    {"meta l4proto udp drop" if self._kind == "blocked" else ""}
                    iifname eth0 ct state != established drop
                }}
            }}""")


class Host(Namespace):
    def __init__(self, internet, name, router, ipv6_only):
        super().__init__(internet.drill, name)
        if router:
            self._join(router)
            return
        self._plug_into(internet.shell)
        if ipv6_only:
            self.address = f"2001:2::{next(_numbers)}"
            self.shell(f"ip address add {self.address}/64 dev eth0 nodad")
        else:
            self._take_public_address()

    def move_to(self, router):
        """Loses its network and joins another, as a phone does that leaves the house."""
        self.shell("ip link delete eth0")
        self._join(router)

    def _join(self, router):
        self._plug_into(router.shell)
        self.address = f"{router.subnet}.{next(_numbers)}"
        self.shell(f"ip address add {self.address}/24 dev eth0; ip route add default via {router.subnet}.1")


class Internet:
    """The drill's own namespace: one bridge, on which the services listen in both families."""

    def __init__(self, drill):
        self.drill = drill
        self.shell(f"ip link set lo up; ip link add name bridge address 02:00:00:00:00:01 up type bridge;"
                   f"ip address add {SERVER_IPV4}/16 dev bridge; ip address add {SERVER_IPV6}/64 dev bridge nodad")
        hosts = drill.folder / "hosts"
        hosts.write_text(f"127.0.0.1 localhost {os.uname().nodename}\n"
                         f"{SERVER_IPV4} {SERVER_NAME}\n{SERVER_IPV6} {SERVER_NAME}\n")
        #: Makes a JVM resolve the services' name.
        self.resolver = f"-Djdk.net.hosts.file={hosts}"
        self._data = drill.folder / "data"
        drill.say("Starting the services")
        drill.start("up", programs.kith(), "up", "--data", self._data, "--public-address", SERVER_NAME,
                    env=os.environ | {"KITH_JAVA_OPTS": f"{self.resolver} -XX:TieredStopAtLevel=1"})

    @staticmethod
    def shell(script):
        return run("sh", "-ec", script).stdout

    def router(self, name, kind="home"):
        return Router(self, f"{name}-router", kind)

    def host(self, name, router=None, ipv6_only=False):
        """With no router it is in the open."""
        return Host(self, name, router, ipv6_only)

    def tracker(self):
        """Waits until the services are up."""
        file = self._data / "endpoints.json"
        self.drill.wait_until("the services are up", file.exists, 300)
        endpoints = json.loads(file.read_text())
        tls = ssl.create_default_context(cafile=self._data / "tls" / "certificate.pem")
        tls.check_hostname = False
        return Rest(f"https://127.0.0.1:{urllib.parse.urlsplit(endpoints['tracker']).port}", endpoints["apiKey"], tls)

"""The four services, each replica a process of its own, on one PostgreSQL."""

import os
import secrets

from . import postgres, programs
from .balancer import Balancer
from .drill import expect, free_port
from .rest import Rest

MAIN_CLASSES = {
    "tracker": "io.kith.tracker.TrackerApplication",
    "gateway": "io.kith.gateway.GatewayApplication",
    "ledger": "io.kith.ledger.LedgerApplication",
    "social-graph": "io.kith.social.SocialGraphApplication",
}


class Replica(Rest):
    """It keeps its ports when it is started again. `port` is for gRPC, or for a gateway's UDP."""

    def __init__(self, service, index, key):
        self.service = service
        self.name = f"{service}-{index}"
        self.http_port = free_port()
        self.port = free_port()
        self.target = f"127.0.0.1:{self.port}"
        super().__init__(f"http://127.0.0.1:{self.http_port}", key)


class Deployment:
    def __init__(self, drill, trackers=1, gateways=1):
        self._drill = drill
        drill.say("Building")
        self._java = programs.kith_java()
        key, password, database_port = secrets.token_hex(32), secrets.token_hex(32), free_port()
        self.trackers = [Replica("tracker", index, key) for index in range(trackers)]
        self.gateways = [Replica("gateway", index, key) for index in range(gateways)]
        self.ledger = Replica("ledger", 0, key)
        social_graph = Replica("social-graph", 0, key)
        self.ledger_balancer = Balancer([self.ledger])
        self._environment = os.environ | {
            "KITH_API_KEYS": key,
            "KITH_SIGNING_KEYS": secrets.token_hex(32),
            "SPRING_DATASOURCE_URL": f"jdbc:postgresql://127.0.0.1:{database_port}/kith",
            "SPRING_DATASOURCE_USERNAME": "kith",
            "SPRING_DATASOURCE_PASSWORD": password,
        }
        self._settings = [
            f"--kith.tracker.target={','.join(tracker.target for tracker in self.trackers)}",
            f"--kith.ledger.target={self.ledger.target}",
            f"--kith.social-graph.target={social_graph.target}",
            f"--kith.public.tracker.target={Balancer(self.trackers).target}",
            f"--kith.public.ledger.target={self.ledger_balancer.target}",
        ]
        drill.say(f"Starting PostgreSQL and {trackers + gateways + 2} services")
        self.restart_postgres = postgres.start(drill, "127.0.0.1", database_port, "kith", "kith", password)
        self.start(*self.trackers, self.ledger, social_graph, *self.gateways)

    def start(self, *replicas):
        """Returns once they are ready, and every tracker has every gateway."""
        for replica in replicas:
            port = "kith.gateway.port" if replica.service == "gateway" else "spring.grpc.server.port"
            self._drill.start(replica.name, *self._java, MAIN_CLASSES[replica.service], *self._settings,
                              f"--server.port={replica.http_port}", f"--{port}={replica.port}", env=self._environment)
        for replica in replicas:
            self._drill.wait_until(f"{replica.name} is ready", replica.is_ready, 300)
        self._drill.wait_until("every tracker has every gateway", lambda: all(
            tracker.metric("kith_tracker_gateways") == len(self.gateways) for tracker in self.trackers))

    def owner(self, world):
        owners = [tracker for tracker in self.trackers if tracker.metric("kith_tracker_players", f'world="{world}"')]
        expect(len(owners) == 1, f"{len(owners)} trackers serve the world")
        return owners[0]

    def seated(self, gateway, world):
        return int(gateway.metric("kith_gateway_players", f'world="{world}"'))

    def fullest_gateway(self, world):
        """Returns it, the other of two, and its number of players."""
        (_, other), (seated, fullest) = sorted(
            ((self.seated(gateway, world), gateway) for gateway in self.gateways), key=lambda pair: pair[0])
        return fullest, other, seated

"""Stands in for a node: it runs a namespace's pods as local processes, from what the API server holds.

Each pod gets an address of its own in 127/8, and listens there in place of 0.0.0.0. Volumes become folders. A hosts
file stands in for DNS and the load balancers, and leads each Service's name to the pods that it selects.
"""

import http.client
import json
import os
import random
import re
import socket
import ssl

from rig import postgres
from rig.drill import expect


class Pod:
    def __init__(self, workload, index, ip):
        template = workload["spec"]["template"]
        self.name = f"{workload['metadata']['name']}-{index}"
        self.ip = ip
        self.labels = dict(template["metadata"]["labels"])
        if workload["kind"] == "StatefulSet":
            self.labels["apps.kubernetes.io/pod-index"] = str(index)
        self.component = self.labels["app.kubernetes.io/component"]
        self.volumes = {volume["name"]: volume for volume in template["spec"]["volumes"]}
        [self.container] = template["spec"]["containers"]
        self.ports = {port["name"]: port["containerPort"] for port in self.container["ports"]}

    def environment(self, secrets):
        """As the kubelet makes it: $(NAME) stands for a variable that comes earlier."""
        fields = {"status.podIP": self.ip, "status.hostIP": self.ip}
        fields |= {f"metadata.labels['{key}']": value for key, value in self.labels.items()}
        values = {}
        for variable in self.container["env"]:
            source = variable.get("valueFrom", {})
            if reference := source.get("secretKeyRef"):
                value = secrets[reference["name"]][reference["key"]]
            elif reference := source.get("fieldRef"):
                value = fields[reference["fieldPath"]]
            else:
                value = re.sub(r"\$\((\w+)\)", lambda name: values.get(name[1], name[0]), variable.get("value", ""))
            values[variable["name"]] = value
        return values


class Node:
    def __init__(self, drill, cluster, namespace, public_names):
        """`public_names` has the outside world's name for each Service that has one."""
        self._drill = drill
        self._namespace = namespace
        self._secrets = cluster.secrets(namespace)
        [authority] = [secret["ca.crt"] for secret in self._secrets.values() if "tls.crt" in secret]
        self._trust = ssl.create_default_context(cadata=authority)
        network = f"127.{random.randrange(1, 255)}.{random.randrange(256)}"
        self._pods = []
        for workload in cluster.get(namespace, "deployments,statefulsets"):
            for index in range(workload["spec"]["replicas"]):
                self._pods.append(Pod(workload, index, f"{network}.{len(self._pods) + 1}"))

        # Pods come first: gRPC's server looks up the name of its address, and binds to that.
        hosts = [f"127.0.0.1 localhost {socket.gethostname()}"] + [f"{pod.ip} {pod.name}" for pod in self._pods]
        for service in cluster.get(namespace, "services"):
            name, spec = service["metadata"]["name"], service["spec"]
            selected = [pod for pod in self._pods if spec["selector"].items() <= pod.labels.items()]
            expect(selected, f"The Service {name} selects no pod")
            for pod in selected:
                for port in spec.get("ports", []):
                    expect(pod.ports.get(port["targetPort"], port["targetPort"]) == port["port"],
                           f"The Service {name} leads port {port['port']} to no such port of {pod.name}")
                hosts.append(f"{pod.ip} {name}.{namespace}.svc {public_names.get(name, '')}")
        (drill.folder / "hosts").write_text("\n".join(hosts) + "\n")
        self.dns_option = f"-Djdk.net.hosts.file={drill.folder / 'hosts'}"

    def pods(self, component):
        return [pod for pod in self._pods if pod.component == component]

    def start(self, image):
        """Returns how many of Kith's pods it started, once all their probes pass."""
        [database] = self.pods("postgres")
        login = database.environment(self._secrets)
        postgres.start(self._drill, database.ip, database.ports["postgres"],
                       login["POSTGRES_DB"], login["POSTGRES_USER"], login["POSTGRES_PASSWORD"])
        services = [pod for pod in self._pods if pod is not database]
        for pod in services:
            self._start(pod, image)
        for pod in services:
            for probe in "startupProbe", "livenessProbe", "readinessProbe":
                get = pod.container[probe]["httpGet"]
                expect((get["scheme"], get["port"]) == ("HTTPS", "https"), f"{pod.name}'s {probe} is not on its REST port")
                self._drill.wait_until(f"{pod.name} passes its {probe}",
                                       lambda: self.call(pod, "GET", get["path"])[0] == 200, 300)
        return len(services)

    def call(self, pod, method, path, key=None, body=None):
        """Calls one pod as a backend would call its Service, checking the certificate against that name."""
        host = f"{pod.name.rpartition('-')[0]}.{self._namespace}.svc"
        connection = http.client.HTTPConnection(host)
        connection.sock = self._trust.wrap_socket(
            socket.create_connection((pod.ip, pod.ports["https"]), timeout=30), server_hostname=host)
        try:
            headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
            connection.request(method, path, body and json.dumps(body), headers)
            answer = connection.getresponse()
            return answer.status, answer.read().decode()
        finally:
            connection.close()

    def _start(self, pod, image):
        root = self._drill.folder / pod.name
        root.mkdir(0o700)
        environment = pod.environment(self._secrets)
        for mount in pod.container["volumeMounts"]:
            folder = root / mount["mountPath"].lstrip("/")
            folder.mkdir(parents=True)
            if volume := pod.volumes[mount["name"]].get("secret"):
                secret = self._secrets[volume["secretName"]]
                for item in volume.get("items") or [{"key": key, "path": key} for key in secret]:
                    if item["key"] in secret or not volume.get("optional"):
                        (folder / item["path"]).write_text(secret[item["key"]])
            for name, value in environment.items():
                if value.startswith(mount["mountPath"] + "/"):
                    environment[name] = str(folder) + value.removeprefix(mount["mountPath"])
        environment |= {name: os.environ[name] for name in ("PATH", "JAVA_HOME") if name in os.environ}
        environment |= {"SERVER_ADDRESS": pod.ip,
                        "JDK_JAVA_OPTIONS": f"{self.dns_option} -Djava.io.tmpdir={root / 'tmp'}"}
        self._drill.start(pod.name, image / "start", *pod.container["args"], env=environment)

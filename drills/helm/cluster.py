"""A real Kubernetes API server on loopback. It has no controllers and no nodes, so it runs no pods."""

import base64
import json
import os
import secrets

from rig import programs
from rig.drill import free_port, run


class Cluster:
    def __init__(self, drill):
        self._helm = programs.find("helm", "kubernetes-helm")
        self._kubectl = programs.find("kubectl", "kubernetes-client")
        api_server = programs.find("kube-apiserver", "kubernetes-server")
        etcd = programs.find("etcd", "etcd")
        home = drill.folder / "cluster"
        home.mkdir(0o700)
        # Nothing of the user's own is passed on, so that no command can reach one of their clusters.
        self._environment = {"PATH": os.environ["PATH"], "HOME": str(home), "KUBECONFIG": str(home / "config")}

        store, peers, port = f"http://127.0.0.1:{free_port()}", f"http://127.0.0.1:{free_port()}", free_port()
        token = secrets.token_hex(16)
        (home / "tokens").write_text(f"{token},drill,drill,system:masters\n")
        run(programs.find("openssl", "openssl"), "genrsa", "-out", home / "accounts.key", "2048")
        (home / "config").write_text(json.dumps({
            "apiVersion": "v1", "kind": "Config", "current-context": "drill",
            "clusters": [{"name": "drill", "cluster": {
                "server": f"https://127.0.0.1:{port}", "certificate-authority": str(home / "apiserver.crt")}}],
            "users": [{"name": "drill", "user": {"token": token}}],
            "contexts": [{"name": "drill", "context": {"cluster": "drill", "user": "drill"}}]}))
        (home / "config").chmod(0o600)

        drill.start("etcd", etcd, "--data-dir", home / "etcd", "--listen-client-urls", store,
                    "--advertise-client-urls", store, "--listen-peer-urls", peers,
                    "--initial-advertise-peer-urls", peers, "--initial-cluster", f"default={peers}",
                    env=self._environment)
        drill.start("kube-apiserver", api_server, "--etcd-servers", store, "--secure-port", port,
                    "--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
                    "--cert-dir", home, "--token-auth-file", home / "tokens", "--service-account-issuer=drill",
                    "--service-account-key-file", home / "accounts.key",
                    "--service-account-signing-key-file", home / "accounts.key",
                    "--service-cluster-ip-range=10.96.0.0/16", env=self._environment)
        drill.wait_until("the API server is ready",
                         lambda: self.kubectl("get", "--raw=/readyz", check=False).returncode == 0, 120)

    def helm(self, *arguments, **options):
        return run(self._helm, *arguments, env=self._environment, **options)

    def kubectl(self, *arguments, **options):
        return run(self._kubectl, *arguments, env=self._environment, **options)

    def get(self, namespace, kinds):
        return json.loads(self.kubectl("-n", namespace, "get", kinds, "-o=json").stdout)["items"]

    def secrets(self, namespace):
        """Each Secret's text by key, without Helm's own records."""
        return {secret["metadata"]["name"]: {key: base64.b64decode(text).decode() for key, text in secret["data"].items()}
                for secret in self.get(namespace, "secrets") if not secret["type"].startswith("helm.sh/")}

    def add_namespace(self, name, pod_security):
        self.kubectl("create", "namespace", name)
        self.kubectl("label", "namespace", name, f"pod-security.kubernetes.io/enforce={pod_security}")
        self.kubectl("-n", name, "create", "serviceaccount", "default")

    def add_monitoring_kind(self, kind):
        """Stands in for one of the Prometheus Operator's definitions, and accepts any content."""
        plural = kind.lower() + "s"
        self.kubectl("create", "-f-", input=json.dumps({
            "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
            "metadata": {"name": f"{plural}.monitoring.coreos.com"},
            "spec": {"group": "monitoring.coreos.com", "scope": "Namespaced", "names": {"kind": kind, "plural": plural},
                     "versions": [{"name": "v1", "served": True, "storage": True, "schema": {"openAPIV3Schema": {
                         "type": "object", "x-kubernetes-preserve-unknown-fields": True}}}]}}))
        self.kubectl("wait", "--for=condition=established", f"crd/{plural}.monitoring.coreos.com")

    def admit_pods(self, namespace):
        """Has the server judge a pod from each template: it applies Pod Security only to pods themselves."""
        for workload in self.get(namespace, "deployments,statefulsets"):
            spec = workload["spec"]["template"]["spec"]
            spec["volumes"] += [{"name": claim["metadata"]["name"], "persistentVolumeClaim": {"claimName": "claim"}}
                                for claim in workload["spec"].get("volumeClaimTemplates", [])]
            pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": workload["metadata"]["name"]}, "spec": spec}
            self.kubectl("-n", namespace, "create", "--dry-run=server", "-f-", input=json.dumps(pod))

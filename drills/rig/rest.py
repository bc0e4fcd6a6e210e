"""HTTP calls to a service, with a key."""

import json
import re
import urllib.error
import urllib.request

from .drill import expect


class Rest:
    def __init__(self, url, key="", tls=None):
        self.url = url
        self._key = key
        # With no proxy, whatever the environment says.
        self._http = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=tls))

    def call(self, method, path, body=None, seconds=30):
        """Returns the status and the text."""
        request = urllib.request.Request(
            self.url + path, None if body is None else json.dumps(body).encode(),
            {"Authorization": f"Bearer {self._key}", "Content-Type": "application/json"}, method=method)
        try:
            answer = self._http.open(request, timeout=seconds)
        except urllib.error.HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status, answer.read().decode()

    def ask(self, method, path, body=None):
        """A call that must succeed."""
        status, text = self.call(method, path, body)
        expect(status < 300, f"{method} {self.url}{path} got {status}: {text}")
        return json.loads(text or "null")

    def is_ready(self, seconds=5):
        try:
            return self.call("GET", "/actuator/health/readiness", seconds=seconds)[0] == 200
        except OSError:
            return False

    def metric(self, name, label=""):
        """The sum of a metric's series whose labels hold the given text."""
        series = re.findall(rf"^{name}\{{(.*)\}} (\S+)$", self.call("GET", "/actuator/prometheus")[1], re.MULTILINE)
        return sum(float(value) for labels, value in series if label in labels)

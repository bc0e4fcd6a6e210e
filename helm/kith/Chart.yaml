apiVersion: v2
name: kith
description: Carries a game's real-time streams over its players' own uplinks
type: application
version: 0.1.0
appVersion: 0.1.0
# For the `sleep` hook and the pod-index label.
kubeVersion: ">=1.30.0-0"

{{- range $name, $service := include "kith.services" . | fromYaml }}
{{- $autoscaled := dig "autoscaling" "enabled" false $service }}
---
apiVersion: apps/v1
kind: {{ ternary "StatefulSet" "Deployment" (eq $name "gateway") }}
metadata:
  name: {{ .fullName }}
  labels:
    {{- include "kith.labels" (list $ $name) | nindent 4 }}
spec:
  {{- if not $autoscaled }}
  replicas: {{ .replicas }}
  {{- end }}
  {{- if eq $name "gateway" }}
  # A gateway has no state, but it has an address: no two pods may share one, and one is replaced at a time.
  serviceName: {{ .fullName }}-pods
  podManagementPolicy: Parallel
  {{- else }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  {{- end }}
  # Gateways have found a new tracker, and trackers a new gateway, before the next old one goes.
  minReadySeconds: 10
  selector:
    matchLabels:
      {{- include "kith.selector" (list $ $name) | nindent 6 }}
  template:
    {{- include "kith.pod" (list $ $service) | nindent 4 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ .fullName }}
  labels:
    {{- include "kith.labels" (list $ $name) | nindent 4 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "kith.selector" (list $ $name) | nindent 6 }}
{{- if $autoscaled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ .fullName }}
  labels:
    {{- include "kith.labels" (list $ $name) | nindent 4 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ .fullName }}}
  minReplicas: {{ .replicas }}
  maxReplicas: {{ .autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ .autoscaling.cpuPercent }}}
  behavior:
    # A JVM that is warming up is busy, and must not call for another.
    scaleUp: {stabilizationWindowSeconds: 120}
{{- end }}
{{- end }}

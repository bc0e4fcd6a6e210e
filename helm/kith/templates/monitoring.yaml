{{- $name := include "kith.name" . }}
{{- $labels := merge (include "kith.labels" (list . "") | fromYaml) .Values.monitoring.labels }}
{{- with .Values.monitoring.serviceMonitor }}
{{- if .enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ $name }}
  labels:
    {{- toYaml $labels | nindent 4 }}
spec:
  # Makes the job `kith`, as in Compose.
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels:
      {{- include "kith.selector" (list $ "") | nindent 6 }}
  endpoints:
    - port: https
      scheme: https
      path: /actuator/prometheus
      interval: {{ .interval }}
      # The dashboard and the alerts take `service` for Kith's name of a service, not for Kubernetes'.
      honorLabels: true
      relabelings:
        - {sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component], targetLabel: service}
      tlsConfig:
        {{- with .tlsConfig }}
        {{- toYaml . | nindent 8 }}
        {{- else }}
        serverName: {{ $name }}-tracker
        ca:
          secret: {name: {{ include "kith.tlsSecret" $ }}, key: ca.crt}
        {{- end }}
{{- end }}
{{- end }}
{{- if .Values.monitoring.prometheusRule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ $name }}
  labels:
    {{- toYaml $labels | nindent 4 }}
spec:
  {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-dashboard
  labels:
    {{- merge (dict "grafana_dashboard" "1") $labels | toYaml | nindent 4 }}
data:
  kith.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}

{{- if .Values.networkPolicy.enabled }}
{{- $all := include "kith.services" . | fromYaml }}
{{- $calls := dict "gateway" (list "tracker" "ledger") "tracker" (list "tracker" "social-graph" "ledger") }}
{{- range $name, $service := $all }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ .fullName }}
  labels:
    {{- include "kith.labels" (list $ $name) | nindent 4 }}
spec:
  podSelector:
    matchLabels:
      {{- include "kith.selector" (list $ $name) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    # Players are anywhere.
    - ports:
        - {port: {{ .grpc | default .port }}}
        {{- if not .grpc }}
        - {port: {{ .port }}, protocol: UDP}
        {{- end }}
    {{- with $.Values.networkPolicy.restClients }}
    - ports: [{port: {{ $service.http }}}]
      from:
        {{- toYaml . | nindent 8 }}
    {{- end }}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53}]
    {{- range get $calls $name | default list }}
    - ports: [{port: {{ (get $all .).grpc }}}]
      to:
        - podSelector:
            matchLabels:
              {{- include "kith.selector" (list $ .) | nindent 14 }}
    {{- end }}
    {{- if eq $name "gateway" }}
    # To players, and to other gateways.
    - ports: [{protocol: UDP}]
    {{- else if $.Values.database.trial.enabled }}
    - ports: [{port: 5432}]
      to:
        - podSelector:
            matchLabels:
              {{- include "kith.selector" (list $ "postgres") | nindent 14 }}
    {{- else }}
    - ports: [{port: {{ $.Values.networkPolicy.database.port }}}]
      {{- with $.Values.networkPolicy.database.peers }}
      to:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    {{- end }}
{{- end }}
{{- if .Values.database.trial.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "kith.name" . }}-postgres
  labels:
    {{- include "kith.labels" (list . "postgres") | nindent 4 }}
spec:
  podSelector:
    matchLabels:
      {{- include "kith.selector" (list . "postgres") | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: 5432}]
      from:
        {{- range omit $all "gateway" }}
        - podSelector:
            matchLabels:
              {{- include "kith.selector" (list $ .name) | nindent 14 }}
        {{- end }}
{{- end }}
{{- end }}

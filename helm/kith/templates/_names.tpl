{{/* Begins every name. A release's name is cut so that the longest of them, with a pod's hash, fits in a label. */}}
{{- define "kith.name" -}}
{{- $name := ternary .Release.Name (printf "%s-kith" .Release.Name) (contains "kith" .Release.Name) -}}
{{- if gt (len $name) 40 -}}
{{- $name = printf "%s-%s" (trunc 33 $name) (sha256sum $name | trunc 6) -}}
{{- end -}}
{{- $name -}}
{{- end }}

{{- define "kith.keysSecret" -}}
{{- .Values.keys.existingSecret | default (printf "%s-keys" (include "kith.name" .)) -}}
{{- end }}

{{- define "kith.tlsSecret" -}}
{{- .Values.tls.existingSecret | default (printf "%s-tls" (include "kith.name" .)) -}}
{{- end }}

{{- define "kith.databaseSecret" -}}
{{- .Values.database.existingSecret | default (printf "%s-postgres" (include "kith.name" .)) -}}
{{- end }}

{{/* These two take (list $ component). With an empty component they stand for the whole release. */}}
{{- define "kith.selector" -}}
app.kubernetes.io/name: kith
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
{{- with last . }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end }}

{{- define "kith.labels" -}}
{{ include "kith.selector" . }}
app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{/* The four services by name, each with its ports, its own values laid over `defaults`, and its resources' name. */}}
{{- define "kith.services" -}}
{{- $services := dict
      "tracker"      (dict "http" 8080 "grpc" 9080 "own" .Values.tracker)
      "social-graph" (dict "http" 8081 "grpc" 9081 "own" .Values.socialGraph)
      "ledger"       (dict "http" 8082 "grpc" 9082 "own" .Values.ledger)
      "gateway"      (dict "http" 8083 "own" .Values.gateway) -}}
{{- range $name, $service := $services -}}
  {{- $_ := mergeOverwrite $service (deepCopy $.Values.defaults) (deepCopy $service.own) -}}
  {{- $_ := set (unset $service "own") "name" $name -}}
  {{- $_ := set $service "fullName" (printf "%s-%s" (include "kith.name" $) $name) -}}
{{- end -}}
{{- if eq .Values.gateway.exposure "LoadBalancer" -}}
  {{- $_ := set $services.gateway "replicas" (len .Values.gateway.loadBalancers) -}}
{{- end -}}
{{- toYaml $services -}}
{{- end }}

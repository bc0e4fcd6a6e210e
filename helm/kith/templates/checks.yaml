{{- /* What the schema cannot say, or could not say clearly. */ -}}
{{- with .Values.database }}
  {{- if and .trial.enabled .url }}
    {{- fail "Set database.url or database.trial.enabled, not both" }}
  {{- else if not (or .trial.enabled (and .url .existingSecret)) }}
    {{- fail "Set database.url and database.existingSecret, or database.trial.enabled=true for a trial" }}
  {{- end }}
{{- end }}

{{- $open := compact (list .Values.tracker.public.address .Values.socialGraph.public.address .Values.ledger.public.address) }}
{{- if and $open (or (ne (len $open) 3) (eq .Values.gateway.exposure "Cluster")) }}
  {{- fail "Players need all four services: set public.address for tracker, socialGraph and ledger, and gateway.exposure to HostPort or LoadBalancer" }}
{{- end }}

{{- $addresses := list }}
{{- range .Values.gateway.loadBalancers }}
  {{- $addresses = append $addresses .address }}
{{- end }}
{{- if ne (eq .Values.gateway.exposure "LoadBalancer") (not (empty $addresses)) }}
  {{- fail "gateway.exposure=LoadBalancer and gateway.loadBalancers go together" }}
{{- else if ne (len $addresses) (len (uniq $addresses)) }}
  {{- fail "Each of gateway.loadBalancers needs an address of its own" }}
{{- end }}

{{- if and (eq .Values.tls.playersTrust "authority") (not .Values.tls.existingSecret) }}
  {{- fail "tls.playersTrust=authority needs tls.existingSecret: no authority has signed the generated certificate" }}
{{- end }}
{{- with .Values.monitoring.serviceMonitor }}
  {{- if and .enabled $.Values.tls.existingSecret (not .tlsConfig) }}
    {{- fail "With tls.existingSecret, set monitoring.serviceMonitor.tlsConfig so that Prometheus trusts it" }}
  {{- end }}
{{- end }}

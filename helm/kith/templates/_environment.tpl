{{/* A service's variables. Takes (list $ service). The image's container.yaml adds the pins. */}}
{{- define "kith.environment" -}}
{{- $ := first . }}
{{- $service := last . }}
{{- $all := include "kith.services" $ | fromYaml }}
{{- $plain := dict "TLS_PLAYERS_TRUST" $.Values.tls.playersTrust "TLS_OTHER_PINS" (join "," $.Values.tls.otherPins) }}

{{- range $name, $field := dict "POD_IP" "status.podIP" "NODE_IP" "status.hostIP" }}
- name: {{ $name }}
  valueFrom: {fieldRef: {fieldPath: {{ $field }}}}
{{- end }}
{{- range list "api-keys" "read-only-keys" "signing-keys" }}
  {{- $_ := set $plain (printf "KITH_%s_FILE" (upper . | replace "-" "_")) (print "/etc/kith/keys/" .) }}
{{- end }}
{{- $_ := set $plain "KITH_TLS_CERTIFICATE" "/etc/kith/tls/tls.crt" }}
{{- $_ := set $plain "KITH_TLS_KEY" "/etc/kith/tls/tls.key" }}

{{- if eq $service.name "gateway" }}
  {{- /* Headless Services: a gateway registers with every tracker, and spreads its calls over the ledgers. */}}
  {{- $_ := set $plain "KITH_TRACKER_TARGET" (include "kith.replicas" (list $ $all.tracker)) }}
  {{- $_ := set $plain "KITH_LEDGER_TARGET" (include "kith.replicas" (list $ $all.ledger)) }}
  {{- $_ := set $plain "KITH_GATEWAY_PORT" (toString $service.port) }}
  {{- $address := get (dict "Cluster" "$(POD_IP)" "HostPort" "$(NODE_IP)") $service.exposure }}
  {{- if eq $service.exposure "LoadBalancer" }}
    {{- /* All pods get all addresses. Kubernetes fills in the index, and then Spring looks the variable up. */}}
    {{- $address = "${GATEWAY_ADDRESS_$(POD_INDEX)}" }}
    {{- range $index, $balancer := $service.loadBalancers }}
      {{- $_ := set $plain (printf "GATEWAY_ADDRESS_%d" $index) $balancer.address }}
    {{- end }}
- name: POD_INDEX
  valueFrom: {fieldRef: {fieldPath: "metadata.labels['apps.kubernetes.io/pod-index']"}}
  {{- end }}
  {{- $_ := set $plain "KITH_GATEWAY_PUBLICADDRESSES" $address }}
{{- else }}
  {{- $trial := printf "jdbc:postgresql://%s-postgres.%s.svc:5432/kith" (include "kith.name" $) $.Release.Namespace }}
  {{- $_ := set $plain "SPRING_DATASOURCE_URL" ($.Values.database.url | default $trial) }}
  {{- range list "username" "password" }}
- name: SPRING_DATASOURCE_{{ upper . }}
  valueFrom: {secretKeyRef: {name: {{ include "kith.databaseSecret" $ | quote }}, key: {{ . }}}}
  {{- end }}
{{- end }}

{{- if eq $service.name "tracker" }}
  {{- $_ := set $plain "KITH_REPLICA_TARGET" (printf "$(POD_IP):%v" $service.grpc) }}
  {{- $_ := set $plain "KITH_SOCIALGRAPH_TARGET" (include "kith.replicas" (list $ (get $all "social-graph"))) }}
  {{- $_ := set $plain "KITH_LEDGER_TARGET" (include "kith.replicas" (list $ $all.ledger)) }}
  {{- range omit $all "gateway" }}
    {{- $inCluster := printf "%s.%s.svc:%v" .fullName $.Release.Namespace .grpc }}
    {{- $_ := set $plain (printf "KITH_PUBLIC_%s_TARGET" (upper .name | replace "-" "")) (.public.address | default $inCluster) }}
  {{- end }}
{{- end }}

{{- range $name, $value := mergeOverwrite $plain $service.env }}
- {name: {{ $name }}, value: {{ quote $value }}}
{{- end }}
{{- end }}

{{/* The gRPC target that resolves to each of a service's pods. Takes (list $ service). */}}
{{- define "kith.replicas" -}}
{{ (last .).fullName }}-pods.{{ (first .).Release.Namespace }}.svc:{{ (last .).grpc }}
{{- end }}

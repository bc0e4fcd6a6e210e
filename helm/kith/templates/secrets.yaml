{{- /*
A Secret that is generated once. Whatever the cluster holds wins, so it survives an upgrade, a rotation with kubectl,
and an uninstall. Takes (list $ name type generated).
*/}}
{{- define "kith.lastingSecret" }}
{{- $ := first . }}
{{- $name := index . 1 }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels:
    {{- include "kith.labels" (list $ "") | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
type: {{ index . 2 }}
data:
  {{- with (lookup "v1" "Secret" $.Release.Namespace $name).data }}
  {{- toYaml . | nindent 2 }}
  {{- else }}
  {{- range $key, $value := last . }}
  {{ $key }}: {{ b64enc $value }}
  {{- end }}
  {{- end }}
{{- end }}

{{- if not .Values.keys.existingSecret }}
  {{- $keys := dict "api-keys" (randAlphaNum 48) "read-only-keys" (randAlphaNum 48) "signing-keys" (randAlphaNum 48) }}
  {{- include "kith.lastingSecret" (list . (include "kith.keysSecret" .) "Opaque" $keys) }}
{{- end }}

{{- if not .Values.database.existingSecret }}
  {{- $login := dict "username" "kith" "password" (randAlphaNum 48) }}
  {{- include "kith.lastingSecret" (list . (include "kith.databaseSecret" .) "Opaque" $login) }}
{{- end }}

{{- if not .Values.tls.existingSecret }}
  {{- $hosts := list "localhost" }}
  {{- range include "kith.services" . | fromYaml }}
    {{- $qualified := printf "%s.%s" .fullName $.Release.Namespace }}
    {{- $hosts = concat $hosts (list .fullName $qualified (print $qualified ".svc") (print $qualified ".svc.cluster.local")) }}
  {{- end }}
  {{- /* The authority signs this one certificate, and its key is thrown away. */}}
  {{- $authority := genCA (printf "%s authority" (include "kith.name" .)) 3650 }}
  {{- $own := genSignedCert (include "kith.name" .) (list "127.0.0.1") $hosts 3650 $authority }}
  {{- $files := dict "tls.crt" $own.Cert "tls.key" $own.Key "ca.crt" $authority.Cert }}
  {{- include "kith.lastingSecret" (list . (include "kith.tlsSecret" .) "kubernetes.io/tls" $files) }}
{{- end }}

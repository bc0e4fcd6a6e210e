{{/* The pod of one service. Takes (list $ service). */}}
{{- define "kith.pod" -}}
{{- $ := first . }}
{{- $service := last . }}
{{- $isGateway := eq $service.name "gateway" -}}
metadata:
  labels:
    {{- include "kith.labels" (list $ $service.name) | nindent 4 }}
  {{- with $service.podAnnotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- include "kith.podSecurity" 10001 | nindent 2 }}
  # Time for the hook below, for a gateway to move its players or a tracker its worlds, and for calls to end.
  terminationGracePeriodSeconds: 60
  {{- with $.Values.image.pullSecrets }}
  imagePullSecrets:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- range $field := list "nodeSelector" "tolerations" "priorityClassName" }}
  {{- with get $service $field }}
  {{- dict $field . | toYaml | nindent 2 }}
  {{- end }}
  {{- end }}
  topologySpreadConstraints:
    {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
    - topologyKey: {{ . }}
      maxSkew: 1
      whenUnsatisfiable: ScheduleAnyway
      labelSelector:
        matchLabels:
          {{- include "kith.selector" (list $ $service.name) | nindent 10 }}
    {{- end }}
  containers:
    - name: {{ $service.name }}
      image: "{{ $.Values.image.repository }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}"
      imagePullPolicy: {{ $.Values.image.pullPolicy }}
      args: [{{ $service.name }}]
      env:
        {{- include "kith.environment" . | trim | nindent 8 }}
      ports:
        - {name: https, containerPort: {{ $service.http }}}
        {{- if $isGateway }}
        {{- range $name, $protocol := dict "udp" "UDP" "tls" "TCP" }}
        - name: {{ $name }}
          protocol: {{ $protocol }}
          containerPort: {{ $service.port }}
          {{- if eq $service.exposure "HostPort" }}
          hostPort: {{ $service.port }}
          {{- end }}
        {{- end }}
        {{- else }}
        - {name: grpc, containerPort: {{ $service.grpc }}}
        {{- end }}
      # No probe depends on PostgreSQL: streams go on without it, and restarting would end them.
      startupProbe:
        httpGet: {scheme: HTTPS, port: https, path: /actuator/health/liveness}
        periodSeconds: 2
        timeoutSeconds: 2
        failureThreshold: 150
      livenessProbe:
        httpGet: {scheme: HTTPS, port: https, path: /actuator/health/liveness}
        timeoutSeconds: 5
      readinessProbe:
        httpGet: {scheme: HTTPS, port: https, path: /actuator/health/readiness}
        periodSeconds: 5
        timeoutSeconds: 3
      {{- if not $isGateway }}
      lifecycle:
        # Goes on serving until load balancers have stopped sending it new calls.
        preStop:
          sleep: {seconds: 5}
      {{- end }}
      resources:
        {{- toYaml $service.resources | nindent 8 }}
      {{- include "kith.containerSecurity" . | nindent 6 }}
      volumeMounts:
        - {name: tmp, mountPath: /tmp}
        - {name: keys, mountPath: /etc/kith/keys, readOnly: true}
        - {name: tls, mountPath: /etc/kith/tls, readOnly: true}
        {{- if not $isGateway }}
        - {name: database, mountPath: /etc/kith/database, readOnly: true}
        {{- end }}
  volumes:
    - name: tmp
      emptyDir: {sizeLimit: 256Mi}
    - name: keys
      secret: {secretName: {{ include "kith.keysSecret" $ | quote }}, defaultMode: 0440}
    - name: tls
      secret: {secretName: {{ include "kith.tlsSecret" $ | quote }}, defaultMode: 0440}
    {{- if not $isGateway }}
    - name: database
      secret:
        secretName: {{ include "kith.databaseSecret" $ | quote }}
        optional: true
        items: [{key: ca.crt, path: ca.crt}]
    {{- end }}
{{- end }}

{{/* Takes the user's id. With the next, it meets the `restricted` Pod Security Standard. */}}
{{- define "kith.podSecurity" -}}
automountServiceAccountToken: false
# Their variables, such as KITH_GATEWAY_PORT, would be taken for settings.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: {{ . }}
  runAsGroup: {{ . }}
  fsGroup: {{ . }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "kith.containerSecurity" -}}
securityContext:
  readOnlyRootFilesystem: true
  allowPrivilegeEscalation: false
  capabilities: {drop: [ALL]}
{{- end }}

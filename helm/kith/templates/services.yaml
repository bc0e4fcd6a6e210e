{{- range $name, $service := include "kith.services" . | fromYaml }}
---
# For the backend, and for players inside the cluster.
apiVersion: v1
kind: Service
metadata:
  name: {{ .fullName }}
  labels:
    {{- include "kith.labels" (list $ $name) | nindent 4 }}
spec:
  selector:
    {{- include "kith.selector" (list $ $name) | nindent 4 }}
  ports:
    - {name: https, port: {{ .http }}, targetPort: https, appProtocol: https}
    {{- with .grpc }}
    - {name: grpc, port: {{ . }}, targetPort: grpc}
    {{- end }}
---
# For the other services, which call pods directly.
apiVersion: v1
kind: Service
metadata:
  name: {{ .fullName }}-pods
  labels:
    {{- include "kith.labels" (list $ $name) | nindent 4 }}
spec:
  clusterIP: None
  # Gateways register with a tracker before players are sent to it.
  publishNotReadyAddresses: {{ eq $name "tracker" }}
  selector:
    {{- include "kith.selector" (list $ $name) | nindent 4 }}
  {{- with .grpc }}
  ports:
    - {name: grpc, port: {{ . }}}
  {{- end }}
{{- if dig "public" "address" "" $service }}
---
# For players: gRPC alone.
apiVersion: v1
kind: Service
metadata:
  name: {{ .fullName }}-public
  labels:
    {{- include "kith.labels" (list $ $name) | nindent 4 }}
  annotations:
    {{- toYaml .public.annotations | nindent 4 }}
spec:
  type: {{ .public.type }}
  selector:
    {{- include "kith.selector" (list $ $name) | nindent 4 }}
  ports:
    - {name: grpc, port: {{ splitList ":" .public.address | last }}, targetPort: grpc}
{{- end }}
{{- range $index, $balancer := .loadBalancers }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $service.fullName }}-{{ $index }}
  labels:
    {{- include "kith.labels" (list $ $name) | nindent 4 }}
  annotations:
    {{- toYaml (.annotations | default dict) | nindent 4 }}
spec:
  type: LoadBalancer
  {{- with .loadBalancerIP }}
  loadBalancerIP: {{ quote . }}
  {{- end }}
  # The gateway tells each player its public address, so it must see the real one.
  externalTrafficPolicy: Local
  # A gateway that is shutting down still carries its players until they have moved.
  publishNotReadyAddresses: true
  selector:
    {{- include "kith.selector" (list $ $name) | nindent 4 }}
    apps.kubernetes.io/pod-index: {{ quote $index }}
  ports:
    - {name: udp, protocol: UDP, port: {{ $service.port }}, targetPort: udp}
    - {name: tls, port: {{ $service.port }}, targetPort: tls}
{{- end }}
{{- end }}

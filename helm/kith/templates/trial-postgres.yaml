{{- with .Values.database.trial }}
{{- if .enabled }}
{{- $name := printf "%s-postgres" (include "kith.name" $) }}
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels:
    {{- include "kith.labels" (list $ "postgres") | nindent 4 }}
spec:
  selector:
    {{- include "kith.selector" (list $ "postgres") | nindent 4 }}
  ports:
    - {name: postgres, port: 5432}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels:
    {{- include "kith.labels" (list $ "postgres") | nindent 4 }}
spec:
  replicas: 1
  serviceName: {{ $name }}
  selector:
    matchLabels:
      {{- include "kith.selector" (list $ "postgres") | nindent 6 }}
  template:
    metadata:
      # Without Kith's version, so that an upgrade does not restart the database.
      labels:
        {{- include "kith.selector" (list $ "postgres") | nindent 8 }}
    spec:
      {{- include "kith.podSecurity" 70 | nindent 6 }}
      containers:
        - name: postgres
          image: {{ quote .image }}
          args: [-c, max_connections=200]
          env:
            - {name: PGDATA, value: /var/lib/postgresql/data/kith}
            - {name: POSTGRES_DB, value: kith}
            {{- range $variable, $key := dict "POSTGRES_USER" "username" "POSTGRES_PASSWORD" "password" }}
            - name: {{ $variable }}
              valueFrom: {secretKeyRef: {name: {{ include "kith.databaseSecret" $ | quote }}, key: {{ $key }}}}
            {{- end }}
          ports:
            - {name: postgres, containerPort: 5432}
          readinessProbe:
            exec: {command: [pg_isready, -q, -h, 127.0.0.1]}
            periodSeconds: 5
          resources:
            {{- toYaml .resources | nindent 12 }}
          {{- include "kith.containerSecurity" . | nindent 10 }}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql/data}
            - {name: scratch, mountPath: /var/run/postgresql, subPath: run}
            - {name: scratch, mountPath: /tmp, subPath: tmp}
      volumes:
        - {name: scratch, emptyDir: {sizeLimit: 64Mi}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ .storage }}}
{{- end }}
{{- end }}

apiVersion: 1
providers:
  - name: kith
    type: file
    options: {path: /etc/grafana/dashboards}

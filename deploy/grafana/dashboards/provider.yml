apiVersion: 1
providers:
  - name: openie
    type: file
    options: {path: /etc/grafana/provisioning/dashboards}

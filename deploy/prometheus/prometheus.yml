global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: openie-api
    static_configs:
      - targets: ["api:8000"]
  - job_name: openie-worker
    static_configs:
      - targets: ["worker:8000"]

rule_files: [alerts.yml]

tests:
  - name: a healthy service raises nothing
    interval: 1m
    input_series:
      - {series: 'up{job="openie-api"}', values: 1x20}
      - {series: openie_worker_up, values: 1 1 0 1x17}
      - {series: 'openie_requests_total{job="openie-api", path="/extract", status="200"}', values: 0+600x20}
      - {series: 'openie_shed_requests_total{job="openie-api"}', values: 0+6x20}
      - {series: 'openie_request_duration_seconds_bucket{path="/extract", le="1"}', values: 0+600x20}
      - {series: 'openie_request_duration_seconds_bucket{path="/extract", le="+Inf"}', values: 0+600x20}
      - {series: 'openie_restarts_total{role="api"}', values: 0x10 1x10}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 2m, exp_samples: []}
      - {expr: ALERTS, eval_time: 20m, exp_samples: []}

  - name: each fault raises its alert
    interval: 1m
    input_series:
      - {series: 'up{job="openie-api"}', values: 0x20}
      - {series: openie_worker_up, values: 0x20}
      - {series: 'openie_requests_total{job="openie-api", path="/extract", status="500"}', values: 0+600x20}
      - {series: 'openie_shed_requests_total{job="openie-api"}', values: 0+60x20}
      - {series: 'openie_request_duration_seconds_bucket{path="/extract", le="5"}', values: 0+10x20}
      - {series: 'openie_request_duration_seconds_bucket{path="/extract", le="15"}', values: 0+600x20}
      - {series: 'openie_request_duration_seconds_bucket{path="/extract", le="+Inf"}', values: 0+600x20}
      - {series: 'openie_restarts_total{role="api"}', values: 0+1x20}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="OpenieDown"}', value: 1}
          - {labels: '{alertname="OpenieWorkerDown"}', value: 1}
          - {labels: '{alertname="OpenieShedding"}', value: 1}
          - {labels: '{alertname="OpenieInternalErrors"}', value: 1}
          - {labels: '{alertname="OpenieSlow"}', value: 1}
          - {labels: '{alertname="OpenieRestarting"}', value: 1}

  - name: a single 500 raises its alert for a while, even before the first scrape
    interval: 1m
    input_series:
      - {series: 'openie_requests_total{path="/extract", status="500"}', values: 1x30}
      - {series: 'openie_requests_total{path="/tag", status="500"}', values: 0x14 1x15}
    promql_expr_test:
      - {expr: count(ALERTS), eval_time: 1m, exp_samples: [{value: 1}]}
      - {expr: ALERTS, eval_time: 10m, exp_samples: []}
      - {expr: count(ALERTS), eval_time: 16m, exp_samples: [{value: 1}]}
      - {expr: ALERTS, eval_time: 25m, exp_samples: []}

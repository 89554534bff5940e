groups:
  - name: openie
    rules:
      - alert: OpenieDown
        expr: up{job="openie-api"} == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: The API does not answer.}

      - alert: OpenieWorkerDown
        expr: openie_worker_up == 0
        for: 1m
        labels: {severity: warning}
        annotations: {summary: The HNN4ORT worker does not answer. The other methods still work.}

      - alert: OpenieShedding
        expr: >
          sum(rate(openie_shed_requests_total{job="openie-api"}[5m]))
          / sum(rate(openie_requests_total{job="openie-api", path=~"/|/extract.*|/tag"}[5m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations: {summary: Over 5% of requests are refused for want of capacity. Add cores.}

      - alert: OpenieInternalErrors
        # The second line is for failures before the first scrape, which show no rise.
        expr: >
          sum(increase(openie_requests_total{status="500"}[5m]) > 0
          or (openie_requests_total{status="500"} > 0 unless openie_requests_total{status="500"} offset 5m))
        labels: {severity: warning}
        annotations: {summary: Requests are failing with status 500. The log has their ids.}

      - alert: OpenieSlow
        expr: >
          histogram_quantile(0.5, sum by (le) (rate(openie_request_duration_seconds_bucket{path="/extract"}[5m]))) > 5
        for: 10m
        labels: {severity: warning}
        annotations: {summary: Half of all requests take over 5 seconds.}

      - alert: OpenieRestarting
        expr: sum by (role) (increase(openie_restarts_total[15m])) > 2
        labels: {severity: warning}
        annotations: {summary: "Processes keep dying, perhaps for want of memory."}

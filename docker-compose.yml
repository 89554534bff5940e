name: hybrid-openie

x-hardened: &hardened
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

x-openie: &openie
  <<: *hardened
  build: .
  read_only: true
  tmpfs: [/tmp]
  init: true
  stop_grace_period: 40s
  environment:
    OPENIE_API_KEY: ${OPENIE_API_KEY:-}
    # With no key, only these names and loopback's are answered.
    OPENIE_ALLOWED_HOSTS: api,worker,${OPENIE_ALLOWED_HOSTS:-}

services:
  api:
    <<: *openie
    command: [serve, --worker-url, "http://worker:8000"]
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      worker: {condition: service_healthy}

  worker:
    <<: *openie
    command: [worker]

  prometheus:
    <<: *hardened
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus

  grafana:
    <<: *hardened
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      # There is no account, and so no password: visitors can view the dashboard and nothing else.
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/openie.json
    volumes:
      - ./deploy/grafana:/etc/grafana/provisioning:ro
    depends_on: [prometheus]

  bench:
    <<: *openie
    profiles: [bench]
    command: [bench, "http://api:8000", --seconds, "20"]
    restart: "no"
    healthcheck: {disable: true}
    depends_on:
      api: {condition: service_healthy}

volumes:
  prometheus:

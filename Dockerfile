# Any image with Python 3.11 or later and its venv module will do.
ARG BASE=python:3.12-slim

FROM ${BASE} AS build
RUN python3 -m venv /opt/openie
COPY . /source
RUN /opt/openie/bin/pip install --no-cache-dir /source

FROM ${BASE}
COPY --from=build /opt/openie /opt/openie
ENV PATH=/opt/openie/bin:$PATH OPENIE_HOST=0.0.0.0 OPENIE_PORT=8000 OPENIE_WORKER_PORT=8000
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s CMD ["python3", "-c", "import http.client, os; \
c = http.client.HTTPConnection('127.0.0.1', int(os.environ['OPENIE_PORT'])); c.request('GET', '/readyz'); \
exit(c.getresponse().status != 200)"]
ENTRYPOINT ["hybrid-openie"]
CMD ["serve"]

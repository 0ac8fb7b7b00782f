FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/edward && /opt/edward/bin/pip install --no-cache-dir /source

FROM python:3.13-slim
COPY --from=build /opt/edward /opt/edward
RUN useradd --create-home edward && install -d -o edward -g edward /data
USER edward
# Only a published port leads into the container, so the daemon may listen on all of its addresses.
ENV PATH=/opt/edward/bin:$PATH EDWARD_HOME=/data/home EDWARD_CACHE=/data/cache EDWARD_HOST=0.0.0.0
VOLUME /data
EXPOSE 3737
HEALTHCHECK --start-period=5m \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 3737); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
CMD ["edward", "serve"]

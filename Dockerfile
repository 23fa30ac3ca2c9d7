FROM python:3.13-slim

COPY pyproject.toml README.md LICENSE /opt/turnout/
COPY src /opt/turnout/src
RUN pip install --no-cache-dir '/opt/turnout[all]' \
    && useradd --create-home turnout \
    && install -d -o turnout /data /data/cache

USER turnout
# Holds the encoder and, when no other database is named, the SQLite file.
WORKDIR /data
ENV TURNOUT_CACHE_DIR=/data/cache HF_HOME=/data/cache/hub

EXPOSE 8000
# The first start downloads the encoder.
HEALTHCHECK --interval=10s --start-period=5m \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["turnout"]
CMD ["serve", "/config/turnout.yml", "--host", "0.0.0.0"]

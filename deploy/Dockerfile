# Build from the top of the checkout: docker build -f deploy/Dockerfile -t uno-site .
FROM python:3.11-slim-trixie

# The server, for a container that runs alone, and the programs that `backup` and `restore` call.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 uno \
    && install --directory --owner uno --mode 700 /data /backups

COPY requirements.txt /src/
RUN pip install --no-cache-dir --requirement /src/requirements.txt
COPY pyproject.toml README.md /src/
COPY engine /src/engine
COPY matches /src/matches
COPY templates /src/templates
COPY uno_site /src/uno_site
RUN pip install --no-cache-dir --no-deps /src

USER uno
WORKDIR /home/uno
ENV UNO_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["uno-site"]
CMD ["up", "--host", "0.0.0.0"]

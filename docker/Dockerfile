# From the repository's root: docker compose -f docker/compose.yml up --build
FROM python:3.10-slim-bookworm

ENV RASA_TELEMETRY_ENABLED=false \
    TF_CPP_MIN_LOG_LEVEL=2 \
    SQLALCHEMY_SILENCE_UBER_WARNING=1

WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY rasa_ctxres rasa_ctxres
RUN pip install --no-cache-dir uv \
    && uv pip install --system --no-cache --constraint constraints.txt ".[rasa]" \
    && useradd --create-home --uid 1001 rasa \
    && install --directory --owner rasa /bot

USER 1001
WORKDIR /bot
COPY --chown=1001 bot/ ./
COPY --chown=1001 docker/credentials.yml docker/endpoints.yml ./
RUN rasa train --fixed-model-name bot

EXPOSE 5005
CMD ["rasa", "run", "--model", "models/bot.tar.gz"]

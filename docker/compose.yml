name: rasa-ctxres

x-image: &image
  build:
    context: ..
    dockerfile: docker/Dockerfile
  restart: unless-stopped

services:
  bot:
    <<: *image
    environment:
      CTXRES_TOKEN: ${CTXRES_TOKEN:?set CTXRES_TOKEN to the token that clients must send}
      ACTIONS_URL: http://actions:5055/webhook
      REDIS_HOST: redis
      REDIS_PORT: "6379"
      SANIC_WORKERS: "2"
      PROMETHEUS_MULTIPROC_DIR: /metrics
    tmpfs:
      - /metrics:uid=1001
    ports:
      - 127.0.0.1:5005:5005
    depends_on:
      actions:
        condition: service_started
      redis:
        condition: service_healthy

  actions:
    <<: *image
    command: ["python", "-m", "rasa_sdk", "--actions", "actions"]

  redis:
    image: redis:7-alpine
    command: ["redis-server", "--appendonly", "yes"]
    restart: unless-stopped
    volumes:
      - conversations:/data
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  conversations:

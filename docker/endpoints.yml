action_endpoint:
  url: ${ACTIONS_URL}

tracker_store:
  type: redis
  url: ${REDIS_HOST}
  port: ${REDIS_PORT}
  db: 0

lock_store:
  type: redis
  url: ${REDIS_HOST}
  port: ${REDIS_PORT}
  db: 1

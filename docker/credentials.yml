rasa_ctxres.ContextRestInput:
  token: ${CTXRES_TOKEN}
  page: true

rasa_ctxres.ContextRestInput:
  page: true

version: "3.1"

intents: [greet, thank, list_books, ask_population, ask_capital, ask_author, ask_published, ask_birth]

# There are no slots: a skill knows only the message in front of it.
entities: [country, book, writer]

actions: [action_fact]

responses:
  utter_greet:
    - text: Hello! Ask me about countries, novels and their writers.
  utter_welcome:
    - text: You're welcome.
  utter_books:
    - text: "Try one of these:\n1. Emma\n2. Dracula\n3. Middlemarch"

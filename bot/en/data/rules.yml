version: "3.1"
rules:
  - rule: greet
    steps: [{intent: greet}, {action: utter_greet}]
  - rule: thank
    steps: [{intent: thank}, {action: utter_welcome}]
  - rule: books
    steps: [{intent: list_books}, {action: utter_books}]
  - rule: facts
    steps:
      - or:
          - intent: ask_population
          - intent: ask_capital
          - intent: ask_author
          - intent: ask_published
          - intent: ask_birth
      - action: action_fact

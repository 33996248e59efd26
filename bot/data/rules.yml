version: "3.1"
rules:
  - rule: greet
    steps:
      - intent: greet
      - action: utter_greet
  - rule: thank
    steps:
      - intent: thank
      - action: utter_welcome
  - rule: nlu_fallback
    steps:
      - intent: nlu_fallback
      - action: utter_unclear
  - rule: ask_weather
    steps:
      - intent: ask_weather
      - action: action_weather
  - rule: list_sights
    steps:
      - intent: list_sights
      - action: action_list_sights
  - rule: ask_ticket
    steps:
      - intent: ask_ticket
      - action: action_sight_fact
  - rule: ask_hours
    steps:
      - intent: ask_hours
      - action: action_sight_fact
  - rule: ask_address
    steps:
      - intent: ask_address
      - action: action_sight_fact
  - rule: ask_who
    steps:
      - intent: ask_who
      - action: action_person_fact
  - rule: ask_father
    steps:
      - intent: ask_father
      - action: action_person_fact
  - rule: ask_birth
    steps:
      - intent: ask_birth
      - action: action_person_fact

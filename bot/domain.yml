version: "3.1"

intents:
  - greet
  - thank
  - ask_weather
  - list_sights
  - ask_ticket
  - ask_hours
  - ask_address
  - ask_who
  - ask_father
  - ask_birth

# There are no slots: a skill knows only the message in front of it.
entities:
  - city
  - day
  - sight
  - person
  - role

actions:
  - action_weather
  - action_list_sights
  - action_sight_fact
  - action_person_fact

responses:
  utter_greet:
    - text: 你好！我能查天气、景点和人物。
  utter_welcome:
    - text: 不客气。
  utter_unclear:
    - text: 抱歉，我没听懂。

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: false

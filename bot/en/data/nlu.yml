version: "3.1"
nlu:
  - intent: greet
    examples: |
      - hello
      - hi
      - good morning
      - help
      - what can you do
  - intent: thank
    examples: |
      - thanks
      - thank you
      - great, thanks
      - bye
      - goodbye
  - intent: list_books
    examples: |
      - recommend a book
      - which books do you know
      - suggest some novels
      - what should I read
      - list your books
  - intent: ask_population
    examples: |
      - what is the population of [Canada](country)
      - what's [China](country)'s population
      - how many people live in [France](country)
      - population of [Kenya](country)
      - how many inhabitants does [New Zealand](country) have
  - intent: ask_capital
    examples: |
      - what is the capital of [China](country)
      - what's [France](country)'s capital
      - capital of [Canada](country)
      - which city is the capital of [Kenya](country)
      - name the capital of [New Zealand](country)
  - intent: ask_author
    examples: |
      - who wrote [Emma](book)
      - who is the author of [Dracula](book)
      - who is [Middlemarch](book) by
      - name the writer of [Emma](book)
      - who wrote the novel [Middlemarch](book)
  - intent: ask_published
    examples: |
      - when was [Dracula](book) published
      - when did [Emma](book) come out
      - what year was [Middlemarch](book) published
      - publication date of [Emma](book)
      - when was [Middlemarch](book) written
  - intent: ask_birth
    examples: |
      - when was [Jane Austen](writer) born
      - where was [Bram Stoker](writer) born
      - what is [George Eliot](writer)'s birthplace
      - what year was [George Eliot](writer) born
      - where is [Jane Austen](writer) from
  - lookup: country
    examples: |
      - Canada
      - China
      - France
      - Kenya
      - New Zealand
  - lookup: book
    examples: |
      - Emma
      - Dracula
      - Middlemarch
  - lookup: writer
    examples: |
      - Jane Austen
      - Bram Stoker
      - George Eliot

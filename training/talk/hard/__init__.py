"""English hard pronouns, after Rahman and Ng (2012): a ranker over eight sources of knowledge."""

MODEL = "hard.json"

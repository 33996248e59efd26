"""The networks of Chen (2018), chapter 5, which need no pretrained encoder. See docs/thesis.md."""

ARCHITECTURE = "thesis"
NOUN_PHRASE = "noun_phrase"
WORD_TYPES = (NOUN_PHRASE, "location", "person", "time")
# What fills a noun phrase. A folder's config.json names one.
WITH_PAD, WITHOUT_PAD, END_TO_END, BIGRAM = RANKERS = ("with-pad", "without-pad", "end-to-end", "bigram")


def parts_for(ranker: str) -> tuple[str, ...]:
    """The detectors and the ranker that a model needs. The end-to-end network is both."""
    return (*WORD_TYPES[1:], ranker) if ranker == END_TO_END else (*WORD_TYPES, ranker)

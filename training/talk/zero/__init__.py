"""Chinese zero pronouns, after Chen and Ng (2014, 2015): learned from overt pronouns alone."""

METHODS = ("nearest", "ranker", "ilp", "em")
MODEL = "zero.json"

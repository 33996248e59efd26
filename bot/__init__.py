"""The demo bot, and the means to run it."""

"""Readers of the public corpora. Each turns a publisher's raw file into dialogues, sentences or cases."""

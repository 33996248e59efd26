"""Errors whose message is meant for the user: each names the cause and, where there is one, the fix."""


class CtxresError(Exception):
    """Base of every error that this package raises on purpose."""


class ModelError(CtxresError):
    """A preset or model folder is missing, damaged or of a newer format."""


class InputError(CtxresError):
    """A file of dialogues, cases or sentences cannot be read."""

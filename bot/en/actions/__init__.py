"""The English demo's one skill."""

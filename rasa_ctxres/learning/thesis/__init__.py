"""Trains the thesis's networks from complete sentences alone."""

"""Generates values that a schema accepts."""

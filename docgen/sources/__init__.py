"""Bytes to values and lines: JSON, JSON5, JSON Lines, YAML and TOML, within limits."""

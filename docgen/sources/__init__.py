"""Bytes to values and lines: JSON, YAML and TOML, within limits."""

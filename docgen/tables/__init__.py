"""A schema to its tables: rows and rules."""

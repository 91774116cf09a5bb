"""The two validators, and their errors located in the schema."""

"""Schemas as graphs of nodes, and the validator that gives verdicts on them."""

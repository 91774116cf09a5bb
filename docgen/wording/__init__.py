"""Schemas and validation errors in English, for rows, rules, reasons and changes alike."""

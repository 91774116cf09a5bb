"""OpenAPI and AsyncAPI files: the schemas in them, and their dialects."""

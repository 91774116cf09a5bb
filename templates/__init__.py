"""The default templates and assets; installed as `docgen.templates`."""

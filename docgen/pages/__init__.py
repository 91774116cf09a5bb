"""A catalog to page models, in no particular format."""

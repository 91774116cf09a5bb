"""Page models to bytes: HTML, Markdown and the files for machines."""

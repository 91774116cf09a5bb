"""What a schema means. Nothing here knows of files, pages or English."""

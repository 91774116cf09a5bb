"""Works out the settings for a repository as it is: its schemas, their versions and draft, and their examples."""

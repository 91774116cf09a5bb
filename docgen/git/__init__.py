"""Earlier states of the project, read from git without touching the work tree."""

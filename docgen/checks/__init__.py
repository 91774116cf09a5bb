"""What `docgen check` finds beyond what stops a build."""

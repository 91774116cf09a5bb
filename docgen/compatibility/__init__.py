"""Two versions of a contract to their changes and a proven verdict."""

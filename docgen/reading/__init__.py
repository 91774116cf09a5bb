"""Files to a catalog: settings, contracts, fixtures and decisions."""

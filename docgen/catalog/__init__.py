"""Files to a catalog: settings, contracts, the registry of schemas, fixtures and decisions."""

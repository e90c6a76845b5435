"""Adding to a force from a collection: browsing it, or filling the budget."""

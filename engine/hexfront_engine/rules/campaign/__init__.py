"""The campaign's rules. Each changes the draft that it is handed, and yields what happened."""

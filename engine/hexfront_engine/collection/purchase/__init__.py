"""Adding to a force from a collection: by name, from a catalogue, or to fill a budget."""

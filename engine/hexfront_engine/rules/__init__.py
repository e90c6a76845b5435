"""Both games' rules, which use no file, clock or global random. `play` is the door to them."""

"""The rules of every kind of game, entered through `play`. No files, clock or global random."""

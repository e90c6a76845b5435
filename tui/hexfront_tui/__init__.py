"""Hexfront in a terminal: the commands, the Textual app and the reports."""

"""`make bench`: each figure beside its baseline. See docs/development/speed.md."""

"""`make bench`: each figure beside its baseline from the same run. See docs/development/speed.md."""

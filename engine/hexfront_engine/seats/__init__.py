"""What the table, a seat and a watcher may do and may see. Nothing else decides either."""

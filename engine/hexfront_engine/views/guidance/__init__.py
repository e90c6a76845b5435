"""What to do next and what it would lead to, in words for the players."""

"""The miniatures that players own: finding them, fitting a budget, and reading lists."""

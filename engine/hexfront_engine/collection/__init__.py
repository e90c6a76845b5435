"""The miniatures that players own: finding them, fitting them to a budget, reading lists of them."""

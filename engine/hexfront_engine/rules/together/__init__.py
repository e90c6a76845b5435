"""A campaign in which everyone plans in secret, marches at once and fights side by side."""

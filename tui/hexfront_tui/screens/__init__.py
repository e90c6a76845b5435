"""A folder for each feature, and what all screens share."""

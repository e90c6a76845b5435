"""What the tests, the benchmark and the pictures share. None of it is shipped."""

"""The first screen: the games there are, and the example."""

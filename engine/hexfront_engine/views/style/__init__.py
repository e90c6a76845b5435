"""The players' colours and emblems, and the axes of charts, alike in every client."""

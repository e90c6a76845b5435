"""The campaign's rules.

`rules.play` is pure: it hands the other modules here a private draft of the position, which
they change while yielding the sentences that say what happened.
"""

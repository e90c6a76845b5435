"""Clocks, and the table that is printed."""

import time
from statistics import median, quantiles

QUIET = 0.06
"""A frame is over when nothing more has come for this long."""


def timed(job, times):
    """The median, in milliseconds."""
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        job()
        taken.append(1000 * (time.perf_counter() - start))
    return median(taken)


def p95(values):
    return quantiles(values, n=20, method="inclusive")[-1]


def until_shown(terminal, *marks, since=None):
    """Milliseconds from the program's start, or from `since`, until all these bytes have come."""
    skip = 0 if since is None else len(terminal.raw)
    while not all(mark in terminal.raw[skip:] for mark in marks):
        assert terminal.read(20), f"{marks} never came:\n{terminal.text}"
    return 1000 * (time.perf_counter() - (since or terminal.started))


def keystroke(terminal, keys, patience=1.0):
    """Milliseconds to the last byte drawn, or None if nothing was."""
    start, last = time.perf_counter(), None
    terminal.send(keys)
    while terminal.read(QUIET if last else patience):
        last = time.perf_counter()
    return last and 1000 * (last - start)


def heading(title):
    print(f"\n### {title}\n\n| What | Measured | Beside | Target |\n|---|--:|---|---|", flush=True)


def row(what, value, unit="ms", *, beside=None, most=None, ratio=None):
    """`beside` is a baseline's name and value. The target is `most`, or `ratio` times it."""
    against = f"{value / beside[1]:.2f}× {beside[0]} ({_short(beside[1])} {unit})" if beside else ""
    target = ""
    if most or ratio:
        met = value <= (most or ratio * beside[1])
        target = f"{f'{most:,} {unit}' if most else f'{ratio}×'}: {'met' if met else '**missed**'}"
    print(f"| {what} | {_short(value)} {unit} | {against} | {target} |", flush=True)


def _short(value):
    return f"{value:,.0f}" if value >= 20 else f"{value:.1f}"

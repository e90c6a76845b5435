"""Pairing players off as well as can be done."""

from collections.abc import Mapping


def best_pairs(weights: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """Return as many of these pairs as share no player and, among such sets, the heaviest."""
    if len(weights) < 2:
        return list(weights)
    import networkx  # noqa: PLC0415

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*pair, weight) for pair, weight in weights.items())
    matched = networkx.max_weight_matching(graph, maxcardinality=True)
    return [pair for pair in weights if pair in matched or pair[::-1] in matched]

"""The cheapest way to put things in twos."""

from collections.abc import Mapping


def cheapest_pairs(costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """As many of these pairs as can be had together, at the least cost in all. Each has its lower number first."""
    # Imported here, since it would add about 15 MB to every process of the site.
    import networkx as nx

    graph: nx.Graph[int] = nx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    return sorted((min(pair), max(pair)) for pair in nx.min_weight_matching(graph))

"""The graph's k-cores: what is left once every node with under k edges has been removed, again and again.

recgraph build sample --plugin examples/cores.py --templates examples/templates
"""

import networkx

import recgraph


@recgraph.measurement
def cores(log):
    depths = networkx.core_number(log.bipartite())
    deepest = max(depths.values())
    sides = [side for (side, _), depth in depths.items() if depth == deepest]
    return {"deepest": deepest, "users": sides.count("user"), "items": sides.count("item")}


@recgraph.figure
def core_sizes(log, axes):
    depths = networkx.core_number(log.bipartite())
    for side in ("user", "item"):
        of_side = [depth for (its_side, _), depth in depths.items() if its_side == side]
        axes.ecdf(of_side, complementary=True, label=f"{side}s")
    axes.set(xlabel="k", ylabel="share that is in the k-core")
    axes.legend()

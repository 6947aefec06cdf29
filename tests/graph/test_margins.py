from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import assume, given
from scipy.sparse import csr_array

from graph.logs import baskets, log_of, small_logs
from recgraph.graph import margins
from recgraph.stats.gini import gini

Z = 1.95996398454
KEYS = ("graph.users", "graph.items", "graph.edges", "graph.density", "users.gini", "items.gini")


def used(edges):
    return edges[edges.any(axis=1)][:, edges.any(axis=0)]


def headlines(edges):
    return np.array(
        [*edges.shape, edges.sum(), edges.mean(), gini(edges.sum(axis=1)), gini(edges.sum(axis=0))]
    )


def standard_errors(edges):
    found = margins.headline_margins(csr_array(edges), edges.sum(axis=1), edges.sum(axis=0))
    return np.array([found[f"{key}_margin"] for key in KEYS]) / Z


def test_margins_by_hand():
    # The whole has density 3/4 and Ginis of 1/6. The changes are those without the first user, without
    # the second, and with a third item.
    changes = [
        (-1, -1, 0),
        (-1, 0, 1),
        (-2, -1, 0),
        (1 / 4, 1 / 4, -1 / 4),
        (-1 / 6, -1 / 6, 0),
        (-1 / 6, -1 / 6, 4 / 9 - 1 / 6),
    ]
    edges = baskets("ab", "a").user_items.toarray().astype(int)
    assert standard_errors(edges) == pytest.approx(np.linalg.norm(changes, axis=1))


def test_a_single_user_gives_no_margins():
    found = margins.headline_margins(baskets("ab").user_items, np.array([2]), np.array([1, 1]))
    assert found == {f"{key}_margin": None for key in KEYS}


@given(small_logs)
def test_margins_are_those_of_measuring_again_without_each_user(pairs):
    edges = log_of(pairs).user_items.toarray().astype(int)
    assume(len(edges) > 1)
    variants = [used(np.delete(edges, user, axis=0)) for user in range(len(edges))]
    variants.append(np.pad(edges, ((0, 0), (0, 1))))
    changes = [headlines(variant) - headlines(edges) for variant in variants]
    with patch.object(margins, "EDGES_PER_BLOCK", 7):
        assert standard_errors(edges) == pytest.approx(np.linalg.norm(changes, axis=0), abs=1e-9)


@pytest.mark.parametrize("items", [40, 600])  # every item is common, or many have a single user
def test_margins_cover_the_scatter_of_logs_drawn_from_one_population(items):
    chance = np.random.default_rng(0)
    appeal = 1 / np.arange(1, items + 1)

    def drawn():
        activity = chance.lognormal(0, 0.7, (chance.poisson(200), 1))
        return used((chance.random((len(activity), items)) < activity * appeal).astype(int))

    logs = [drawn() for _ in range(200)]
    scatter = np.std([headlines(edges) for edges in logs], axis=0)
    estimated = np.mean([standard_errors(edges) for edges in logs[:20]], axis=0)
    assert (estimated > 0.85 * scatter).all()
    # The allowance for one more item is nearly all of the margin where the catalogue does not vary.
    close = [0, 2, 4] if items == 40 else slice(None)
    assert (estimated < 1.5 * scatter)[close].all()

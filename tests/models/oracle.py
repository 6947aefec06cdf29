"""The definitions written out a second time: dense, in float64, and sharing no code with the engine."""

import itertools
import math

import numpy as np


def edges_of(split):
    log = split.log
    edges = np.zeros(log.shape)
    edges[log.users[split.in_training], log.items[split.in_training]] = 1
    return edges


def affinity_of(split, half_life):
    log, events = split.log, split.in_training
    weights = log.weights[events]
    if half_life:
        weights = weights * 0.5 ** ((log.times[events].max() - log.times[events]) / (half_life * 86_400))
    affinity = np.zeros(log.shape)
    np.add.at(affinity, (log.users[events], log.items[events]), weights)
    return affinity


def similarity_of(edges, name, threshold=1):
    c = edges.T @ edges
    d, n = c.diagonal(), edges.any(axis=1).sum()
    with np.errstate(all="ignore"):
        similarity = {
            "counts": c,
            "jaccard": c / (np.add.outer(d, d) - c),
            "cosine": c / np.sqrt(np.outer(d, d)),
            "lift": c / np.outer(d, d),
            "inclusion": c / np.minimum.outer(d, d),
            "mi": np.log2(n * c / np.outer(d, d)),
            "lmi": c * np.log2(n * c / np.outer(d, d)),
        }[name]
    return np.where(c >= threshold, similarity, 0)


def other_scores(edges, model):
    if model == "popularity":
        return np.tile(edges.sum(axis=0), (len(edges), 1))
    if model == "adamic_adar":
        return edges @ edges.T @ np.diag(1 / np.log(np.maximum(edges.sum(axis=1), 2))) @ edges
    if model == "svd":
        vectors = np.linalg.svd(edges)[2][:50].T
        return (edges @ vectors @ vectors.T).round(9)
    inverse = np.linalg.inv(edges.T @ edges + 500 * np.eye(edges.shape[1]))
    return (edges @ (np.eye(len(inverse)) - inverse / inverse.diagonal())).round(9)


def recent_degrees(split, memory):
    log, events = split.log, split.in_training
    firsts = {}
    for user, item, time in zip(log.users[events], log.items[events], log.times[events], strict=True):
        firsts[user, item] = min(time, firsts.get((user, item), time))
    recent = np.zeros(log.shape[1])
    for (_, item), time in firsts.items():
        recent[item] += 0.5 ** (np.mean([other > time for other in firsts.values()]) / memory)
    return recent


def tuned_weights(edges, model, value):
    """The items × items matrix of a tuned model."""
    c, d = edges.T @ edges, np.maximum(edges.sum(axis=0), 1)
    if model == "sar_tuned":
        return c / np.outer(d, d) ** value
    if model == "rp3":
        return (
            np.diag(1 / d)
            @ edges.T
            @ np.diag(1 / np.maximum(edges.sum(axis=1), 1))
            @ edges
            @ np.diag(d**-value)
        )
    if model == "svd":
        vectors = np.linalg.svd(edges)[2][:value].T
        return vectors @ vectors.T
    inverse = np.linalg.inv(c + value * np.eye(len(c)))
    return np.eye(len(c)) - inverse / inverse.diagonal()


def assert_top(lists, scores, split, k, tolerance):
    """Each list has the best scores there are. Items that differ by rounding alone may change places."""
    log, edges = split.log, edges_of(split)
    numbers = {item: number for number, item in enumerate(log.item_ids)}
    assert len(lists) == edges.any(axis=1).sum()
    for user, user_id in enumerate(log.user_ids):
        if user_id in lists:
            items = [numbers[item] for item in lists[user_id]]
            assert len(set(items)) == len(items)
            assert not edges[user, items].any()
            best = np.sort(np.append(np.where(edges[user], 0, scores[user]), np.zeros(k)))[::-1][:k]
            found = np.pad(scores[user, items], (0, k - len(items)))
            np.testing.assert_allclose(found, best, rtol=0, atol=tolerance * np.abs(scores[user]).max())


def metrics_of(lists, histories, held_out, k):
    """`lists`, `histories` and `held_out` are by user. Those with nothing held out are not evaluated."""
    audiences = {}
    for user, items in histories.items():
        for item in items:
            audiences.setdefault(item, set()).add(user)
    degree = {item: len(users) for item, users in audiences.items()}
    total = sum(degree.values())
    least = max(d for d in degree.values() if sum(e for e in degree.values() if e >= d) >= 0.8 * total)

    def cosine(a, b):
        return len(audiences[a] & audiences[b]) / math.sqrt(degree[a] * degree[b])

    values = {}
    users = [user for user in held_out if user in histories]
    for user in users:
        items, wanted = lists[user], held_out[user]
        ranks = [rank for rank, item in enumerate(items, 1) if item in wanted]
        ideal = sum(1 / math.log2(rank + 1) for rank in range(1, min(k, len(wanted)) + 1))
        mine = {
            "precision": [len(ranks) / k],
            "recall": [len(ranks) / len(wanted)],
            "ndcg": [sum(1 / math.log2(rank + 1) for rank in ranks) / ideal],
            "map": [sum(hits / rank for hits, rank in enumerate(ranks, 1)) / len(wanted)],
            "novelty": [-math.log2(degree[item] / total) for item in items],
        }
        for part, is_head in (("head", True), ("tail", False)):
            if those := {item for item in wanted & degree.keys() if (degree[item] >= least) == is_head}:
                mine[f"{part}_recall"] = [len(those & set(items)) / len(those)]
        if items:
            mine["arp"] = [np.mean([degree[item] for item in items])]
            mine["aplt"] = [np.mean([degree[item] < least for item in items])]
            surprises = [
                1 - np.mean([cosine(items[rank - 1], own) for own in histories[user]]) for rank in ranks
            ]
            mine["serendipity"] = [sum(surprises) / len(items)]
        if len(items) > 1:
            mine["diversity"] = [1 - np.mean([cosine(a, b) for a, b in itertools.combinations(items, 2)])]
        for metric, found in mine.items():
            values.setdefault(metric, []).extend(found)
    listings = np.array([sum(item in lists[user] for user in users) for item in degree])
    gini = np.abs(np.subtract.outer(listings, listings)).mean() / (2 * listings.mean())
    return {name: np.mean(found) for name, found in values.items()} | {
        "gini": gini,
        "coverage": np.mean(listings > 0),
    }

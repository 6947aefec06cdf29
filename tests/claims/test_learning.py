"""Claims on heuristics against learned models, on each side of each threshold."""

from claims.by_hand import MARGIN, MORE, THIN, cases, paired, scoring

UP = MARGIN + MORE
# Each segment's scores are given as (RP3β's, EASE's). Random lists have 0, and popularity the same.
LEARNED, HEURISTIC, DRAW, CHANCE = (0.5, 0.5 + UP), (0.5 + UP, 0.5), (0.5, 0.5 + MARGIN), (0, 0.022)
METRICS = {"overall": "ndcg", "q1": "by_activity.q1.ndcg", "head": "head_recall", "tail": "tail_recall"}


def contests(overall=DRAW, q1=DRAW, head=DRAW, tail=DRAW):
    numbers = scoring(rp3=overall[0], ease=overall[1], popularity=0)
    numbers |= {
        "evaluation.by_activity.q1.users": 200,
        "evaluation.head_items": 8,
        "evaluation.training_items": 9,
    }
    for metric, (heuristic, learned) in zip(METRICS.values(), (overall, q1, head, tail), strict=True):
        for model, score in {"rp3": heuristic, "ease": learned, "popularity": 0, "random": 0}.items():
            numbers |= paired(f"models.{model}.{metric}", score)
        numbers |= paired(f"versus.learned.{metric}", learned - heuristic)
    return numbers


def everywhere(scores):
    return contests(q1=scores, head=scores, tail=scores)


test_heuristic_champion = cases(
    "segments.overall.heuristic",
    (scoring(ease=0.9, Mine=0.9, random=0.9, trending=0.5, rp3=0.25), "trending"),
    (scoring(adamic_adar=0.5, rp3=0.25), "adamic_adar"),
    (scoring(rp3=0.25) | THIN, None),
)
test_learned_champion = cases(
    "segments.overall.learned", (scoring(rp3=0.9, svd=0.5, ease=0.25), "svd"), (scoring(rp3=0.9), None)
)
test_a_missing_quartile_has_no_winner = cases("segments.q2.winner", (contests(), None))
test_no_learned_model_means_no_winner = cases("segments.overall.winner", (scoring(rp3=0.9), None))
test_winner = cases(
    "segments.tail.winner",
    (contests(tail=LEARNED), "learned"),
    (contests(tail=DRAW), "no different"),
    (contests(tail=DRAW[::-1]), "no different"),
    (contests(tail=HEURISTIC), "heuristic"),
    (contests(tail=(0, 0.0220)), "chance"),  # two margins of 1/64 make one of 0.0221
    (contests(tail=(0, 0.0222)), "learned"),
    (contests(tail=(0.0222, 0)), "heuristic"),
)
test_verdict = cases(
    "segments.verdict",
    (everywhere(LEARNED), "learned"),
    (contests(q1=LEARNED, head=LEARNED, tail=CHANCE), "mostly learned"),
    (contests(head=LEARNED), "mostly learned"),
    (contests(head=LEARNED, tail=HEURISTIC), "mixed"),
    (contests(q1=LEARNED, head=LEARNED, tail=HEURISTIC), "mixed"),
    (contests(q1=HEURISTIC), "mostly heuristic"),
    (everywhere(HEURISTIC), "heuristic"),
    (contests(overall=LEARNED, tail=CHANCE), "draw"),
    (everywhere(LEARNED) | THIN, None),
)
test_tail_lags = cases(
    "segments.tail_lags",
    (contests(head=(0.5, 0.5), tail=(0.249, 0.249)), True),
    (contests(head=(0.5, 0.5), tail=(0.25, 0.1)), False),
    (contests(overall=LEARNED, head=(0.5, 0.5), tail=(0.5, 0.1)), True),
    (contests(head=(0.03, 0.03), tail=(0.02, 0.02)), None),
    (contests(overall=(0, 0)), None),
    (contests() | {"evaluation.head_items": 9}, None),
)

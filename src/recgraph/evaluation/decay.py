"""Does time decay help? Jaccard is run with it and without."""

from recgraph.catalogue import MODELS
from recgraph.data.spelling.times import DAY
from recgraph.evaluation.experiment import Bench, Outcome, experiment
from recgraph.evaluation.scores import brief_scores, difference
from recgraph.evaluation.splits import split_of
from recgraph.findings import Numbers
from recgraph.graph.dates import usual_span
from recgraph.models.fitting import Candidate
from recgraph.stats.intervals import estimate

PAIR = ("sar_jaccard", "sar_jaccard_decay")


def decay_numbers(main: Outcome[str], bench: Bench) -> Numbers:
    """Compare the pair on a split by time. A random split holds out old edges too, so cannot judge decay."""
    log, settings = main.split.log, bench.settings
    if log.times is None:
        return {}
    judge = main
    if main.split.method == "random":
        pair = {key: Candidate(MODELS[key]) for key in PAIR}
        split = split_of(log, "user-time", settings.seed)
        users = split.users_to_test(settings.eval_users, settings.seed)
        judge = experiment("decay", split, pair, users, bench)
    plain, decayed = (brief_scores(judge.lists[key]) for key in PAIR)
    plain_in_table, decayed_in_table = (brief_scores(main.lists[key]) for key in PAIR)
    first, last = usual_span(log.times)
    days = (last - first) / DAY
    return {
        **difference("decay.table_gain", decayed_in_table, plain_in_table),
        **estimate("decay.plain_ndcg", plain.lists.ndcg),
        **estimate("decay.decayed_ndcg", decayed.lists.ndcg),
        **difference("decay.gain", decayed, plain),
        "decay.days": days,
        "decay.half_lives": days / settings.half_life,
        "decay.users": len(judge.users),
        "decay.eligible_share": len(judge.split.eligible_users) / log.shape[0],
        "decay.users_hit": max(each.lists.users_hit for each in (plain, decayed)),
        "decay.training_edges": judge.split.training.user_items.nnz,
    }

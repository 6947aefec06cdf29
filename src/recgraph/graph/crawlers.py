"""Users so busy that they make everything co-occur. They are mostly robots or shared accounts."""

import numpy as np

from recgraph.data.interactions import Interactions
from recgraph.stats.arrays import Bools, row_lengths

MOST_ITEMS = 5_000
MOST_TIMES_THE_BUSY = 100


def crawlers_in(log: Interactions) -> Bools:
    """Whether each user has over 5,000 items, and over 100 times the 99th percentile of users' degrees."""
    degrees = row_lengths(log.user_items)
    return degrees > max(MOST_ITEMS, MOST_TIMES_THE_BUSY * float(np.percentile(degrees, 99)))

"""Alternating least squares, from the library `implicit`: recgraph build sample --plugin examples/als.py"""

from implicit.cpu.als import AlternatingLeastSquares
from scipy.sparse import csr_matrix

import recgraph


@recgraph.model(factors=[16, 64], regularization=[1, 30])
def als(log, factors, regularization):
    model = AlternatingLeastSquares(factors, regularization, random_state=0)
    model.fit(csr_matrix(log.matrix), show_progress=False)
    return lambda users: model.user_factors[users] @ model.item_factors.T

"""The shape of the package. import-linter holds its layers, in `make lint`."""

from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import recgraph


def test_at_most_ten_modules_lie_loose_beside_the_folders():
    assert len(list(Path(recgraph.__file__).parent.glob("*.py"))) <= 10


def test_no_import_runs_in_a_circle():
    graph = grimp.build_graph("recgraph", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    in_order = list(TopologicalSorter(imports).static_order())  # raises CycleError, naming the circle
    assert in_order.index("recgraph.settings") < in_order.index("recgraph.pipeline")

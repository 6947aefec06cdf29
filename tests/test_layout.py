"""The shape of the package. import-linter holds its layers, in `make lint`."""

from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import recgraph


def test_no_two_modules_share_a_name():
    files = Path(recgraph.__file__).parent.rglob("*.py")
    names = Counter(file.parent.name if file.stem == "__init__" else file.stem for file in files)
    assert [name for name, times in names.items() if times > 1] == []


def test_no_import_runs_in_a_circle():
    graph = grimp.build_graph("recgraph", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    in_order = list(TopologicalSorter(imports).static_order())  # raises CycleError, naming the circle
    assert in_order.index("recgraph.settings") < in_order.index("recgraph.pipeline")

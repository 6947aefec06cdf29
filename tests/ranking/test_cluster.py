import socket
import sys

import pytest

import recgraph
from evaluation.trials import random_rows
from recgraph.errors import InputError
from recgraph.ranking import workers


def test_a_cluster_gives_the_same_bytes(tmp_path):
    distributed = pytest.importorskip("distributed")
    log = tmp_path / "log.csv"
    rows = random_rows(0, users=300, items=3000, events=9000)
    log.write_text("user,item,rating,time\n" + "".join(f"{u},{i},{w},{10**9 + t}\n" for u, i, w, t in rows))
    recgraph.build(log, tmp_path / "threads", cache=False)
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
        distributed.get_task_stream(client) as stream,
    ):
        recgraph.build(log, tmp_path / "cluster", cache=False, scheduler=cluster.scheduler_address)
    assert len({task["worker"] for task in stream.data if "rank_blocks" in task["key"]}) == 2
    files = [path.relative_to(tmp_path / "threads") for path in (tmp_path / "threads").glob("*/*")]
    assert len(files) > 3
    for file in files:
        assert (tmp_path / "cluster" / file).read_bytes() == (tmp_path / "threads" / file).read_bytes()


def test_a_scheduler_that_is_not_there_gets_a_message(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.2)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        with pytest.raises(InputError, match="No Dask scheduler answers"), workers.open_workers(address):
            pass


def test_without_dask_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match="extra `cluster`"), workers.open_workers("tcp://127.0.0.1:1"):
        pass

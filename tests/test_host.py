"""The library as a guest in someone's program. Each test has a new Python, with nothing imported before."""

import json
import signal
import sys

import pytest

OVERLAPPING_CALLS = """
import gc, json, logging, os, signal, sys, threading
from concurrent.futures import ThreadPoolExecutor

import numpy, scipy.linalg, threadpoolctl

import recgraph
from recgraph.progress import Progress

def state():
    blas = threadpoolctl.ThreadpoolController().select(user_api="blas")
    return {
        "BLAS threads": sorted(pool["num_threads"] for pool in blas.info()),
        "collector": [gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()],
        "switch interval": sys.getswitchinterval(),
        "signals": [repr(signal.getsignal(number)) for number in (signal.SIGINT, signal.SIGTERM)],
        "logging": [logging.root.level, len(logging.root.handlers)],
        "NumPy": [numpy.geterr(), numpy.random.get_state()[1].tolist()],
        "environment": dict(os.environ),
        "threads": threading.active_count(),
    }

# The first call to start measuring is the first to end, which a save and restore in each gets wrong.
first_measures, second_measures, first_has_ended = (threading.Event() for _ in range(3))
stage = Progress.stage

def stage_in_turn(self, name):
    if name == "measuring the graph" and not first_measures.is_set():
        first_measures.set()
        second_measures.wait()
    elif name == "measuring the graph":
        second_measures.set()
        first_has_ended.wait()
    return stage(self, name)

Progress.stage = stage_in_turn
threadpoolctl.threadpool_limits(2)
before = state()
with ThreadPoolExecutor(2) as calls:
    first = calls.submit(recgraph.measure, "log.csv", cache=False)
    first.add_done_callback(lambda call: first_has_ended.set())
    assert first_measures.wait(300), first.result()
    second = calls.submit(recgraph.measure, "log.csv", cache=False)
    assert first.result() == second.result()
with open("states.json", "w") as file:
    json.dump([before, state()], file)
"""
CALLS_FROM_SEVERAL_THREADS = """
from concurrent.futures import ThreadPoolExecutor

import numpy, scipy.linalg, threadpoolctl

from recgraph.ranking.workers import open_workers

def limits():
    return {pool["num_threads"] for pool in threadpoolctl.threadpool_info() if pool["user_api"] == "blas"}

def limits_in_a_call():
    with open_workers() as workers:
        return limits() | workers.threads.submit(limits).result()

with threadpoolctl.threadpool_limits(2):
    print(limits_in_a_call(), limits())
before = limits()
with ThreadPoolExecutor(1) as first, ThreadPoolExecutor(1) as second:
    print(first.submit(limits_in_a_call).result(), second.submit(limits_in_a_call).result())
    print(limits_in_a_call(), limits() == before)
    with threadpoolctl.threadpool_limits(3):
        print(limits())
"""
INTERRUPTED_WHILE_READING = """
import sys, traceback
import recgraph

try:
    recgraph.measure(sys.argv[1])
except KeyboardInterrupt:
    print("interrupted in", traceback.format_exc())
"""
INTERRUPTED_WHILE_RANKING = """
import signal, threading
from contextlib import contextmanager

import recgraph
from recgraph.progress import Progress

ended, ranked = [], []
was_caught = threading.Event()

def advance(share):
    '''Presses Ctrl+C at the first sign of ranking, which then stands still until that is caught.'''
    ranked.append(share)
    if len(ranked) == 1:
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
    assert was_caught.wait(120), "the call waited for the ranking"

@contextmanager
def stage(self, name):
    yield advance if name == "tuning" else lambda share: None
    ended.append(name)

Progress.stage = stage
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    recgraph.measure("log.csv", split="random")
except KeyboardInterrupt:
    was_caught.set()
for thread in set(threading.enumerate()) - {threading.main_thread()}:
    thread.join()
print(was_caught.is_set(), 0 < sum(ranked) < 1, "testing the models" in ended)
"""


def test_overlapping_calls_print_nothing_and_leave_the_host_as_they_found_it(workspace, run_python):
    result = run_python("-c", OVERLAPPING_CALLS)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    before, after = json.loads((workspace / "states.json").read_text())
    assert [key for key in before if after[key] != before[key]] == []


def test_blas_is_limited_from_any_thread_and_the_hosts_own_limits_go_on_working(run_python):
    result = run_python("-c", CALLS_FROM_SEVERAL_THREADS, OPENBLAS_NUM_THREADS="2")
    if result.stdout.startswith("set()"):
        pytest.skip("threadpoolctl cannot see this BLAS")
    assert (result.stdout.splitlines(), result.stderr) == (["{1} {2}", "{1} {1}", "{1} True", "{3}"], "")


def test_ctrl_c_while_reading_raises_keyboard_interrupt_from_the_reading(long_log, stop_while_reading):
    result = stop_while_reading(signal.SIGINT, "-c", INTERRUPTED_WHILE_READING, long_log)
    assert (result.status, result.err, result.left) == (0, "", [])
    assert "load.py" in result.out


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send a signal to one thread")
def test_ctrl_c_while_ranking_is_raised_at_once_and_the_ranking_is_given_up(
    workspace, made_up_log, run_python
):
    (workspace / "log.csv").write_text("".join(made_up_log(users=300, items=400, each=20)))
    result = run_python("-c", INTERRUPTED_WHILE_RANKING)
    assert (result.stdout, result.stderr) == ("True True False\n", "")

"""The processes that play simulated games may be killed, as by a system that is short of memory."""

import multiprocessing
import os
import subprocess
import sys

import psutil

from tests.running import eventually


def test_simulate_stops_and_says_why_if_its_workers_die(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\nif '--multiprocessing-fork' in sys.argv:\n    os._exit(9)"
    )
    run = subprocess.run(
        [sys.executable, "-c", "from server.cli import main; main()", "simulate", "--games", "50"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])},
        capture_output=True,
        text=True,
        timeout=20,
    )
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (1, "", 1)
    assert "ended early" in run.stderr


def new_workers(page):
    others = set(multiprocessing.active_children())
    for _ in range(8):
        page.do("enlist", player={})
    page.post("/api/forecast")
    eventually(lambda: report(page)["played"])
    return set(multiprocessing.active_children()) - others


def report(page):
    return page.get("/api/forecast").json["forecast"]


def test_a_forecast_whose_worker_is_killed_stops_and_says_why(page):
    workers = new_workers(page)
    next(iter(workers)).kill()
    eventually(lambda: not report(page)["running"])
    assert "ended early" in report(page)["fault"]
    assert (report(page)["hordes"], report(page)["finished"]) == (None, False)


def test_a_cancelled_forecast_leaves_no_worker_and_no_fault(page):
    workers = new_workers(page)
    page.post("/api/forecast/cancel")
    eventually(lambda: not any(psutil.pid_exists(worker.pid) for worker in workers))
    assert report(page)["fault"] is None

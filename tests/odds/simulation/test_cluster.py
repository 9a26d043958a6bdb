"""On a real Dask cluster of local processes."""

import json
import os
import socket
import subprocess
import sys

import psutil
import pytest
from distributed import Client, LocalCluster

from caribbean_stud import InputError, simulate
from caribbean_stud.odds.simulation.cluster import cluster

LOCAL = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
# With no dashboard Dask still serves a health page, by default on a fixed port.
LOCAL["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}


@pytest.mark.slow
def test_a_cluster_gives_the_same_result_even_if_a_worker_is_killed_midway():
    class Unpicklable:
        def __call__(self, ranks, category, upcard):
            return category > 0 or upcard in ranks

        def __reduce__(self):
            raise AssertionError("a strategy has no need to travel")

    terms = {"rounds": 5_000_000, "seats": 4, "strategy": Unpicklable(), "seed": 1, "jackpot": True}
    here = simulate(**terms)
    with LocalCluster(n_workers=2, **LOCAL) as local, Client(local, set_as_default=False) as client:
        victim, killed_at = psutil.Process(min(client.run(os.getpid).values())), []

        def kill_a_worker(done, rounds):
            if done > rounds / 20 and not killed_at:
                victim.kill()
                killed_at.append(done)

        assert simulate(**terms, executor=client.get_executor(), workers=2, progress=kill_a_worker) == here
        assert killed_at[0] < here.rounds / 2
        assert victim.pid not in client.run(os.getpid, on_error="ignore").values()

        terms = ["simulate", "--rounds=1001", "--seed=2", "--json", "--scheduler", local.scheduler_address]
        printed = subprocess.check_output([sys.executable, "-m", "caribbean_stud", *terms])
        assert json.loads(printed)["house_edge"] == simulate(rounds=1001, seed=2).house_edge


@pytest.mark.parametrize("form", ["127.0.0.1:{port}", "pigeon://127.0.0.1:{port}", "127.0.0.1:port"])
def test_a_scheduler_that_cannot_be_reached_is_named(form):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = form.format(port=silent.getsockname()[1])
        with pytest.raises(InputError, match=f"can't reach the Dask scheduler at '{address}'"), cluster(address, 0.2):
            pass


def test_a_scheduler_with_no_workers_is_not_waited_on_for_ever():
    with (
        LocalCluster(n_workers=0, **LOCAL) as local,
        pytest.raises(InputError, match="has no workers"),
        cluster(local.scheduler_address, patience=1),
    ):
        pass


def test_without_dask_the_command_says_how_to_get_it():
    script = "import sys; sys.modules['distributed'] = None; from caribbean_stud.cli.app import main; main()"
    command = [sys.executable, "-c", script, "simulate", "--rounds=1", "--scheduler=127.0.0.1:1"]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert ran.returncode == 2
    assert "caribbean-stud[dask]" in ran.stderr

"""Whoever does the chunks, and however often a run is stopped, the tables are the same."""

import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from itertools import count, islice
from types import SimpleNamespace
from unittest.mock import Mock

import pandas as pd
import pytest

from mazesolve import MazeError, __version__
from mazesolve_reports import balance, load_stats, stats, tune
from mazesolve_reports.runs import cluster, workers
from mazesolve_reports.studies import writing

SETTINGS = {"deals": 96, "seed": 4, "players": "2", "bots": "greedy,planner"}
FLAGS = ["--mix=4/28/2", *(f"--{name}={value}" for name, value in SETTINGS.items())]


def run(out, **options):
    return balance("4/28/2", out=out, **SETTINGS, **options)


def tables_of(study):
    tables = (study.summary(), study.figures(), study.thresholds(), study.deals(), study.games())
    return [table.to_csv() for table in tables]


@pytest.fixture(scope="module")
def from_one_worker(tmp_path_factory):
    return tables_of(run(tmp_path_factory.mktemp("one"), jobs=1))


def chunks_in(out):
    return {file: file.stat().st_mtime_ns for file in out.glob("chunks/*.npz")}


def start_until_a_chunk(out, *arguments):
    command = [sys.executable, "-m", "mazesolve_cli", *arguments, "--out", out]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    while not chunks_in(out):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.002)
    return process


def test_two_threads(tmp_path, from_one_worker):
    assert tables_of(run(tmp_path, jobs=2)) == from_one_worker


def test_a_run_that_is_killed_and_resumed(tmp_path, from_one_worker):
    with start_until_a_chunk(tmp_path, "balance", *FLAGS, "--jobs=1") as process:
        process.kill()
    saved, begun = chunks_in(tmp_path), []
    resumed = run(tmp_path, progress=lambda _, done: begun.append(done) or nullcontext(int))
    assert tables_of(resumed) == from_one_worker
    assert saved.items() < chunks_in(tmp_path).items()  # none was done twice, and some were missing
    assert begun == [13 * len(saved)]


def test_two_processes_stop_at_ctrl_c_and_their_run_resumes(tmp_path):
    flags = ("stats", "--deals=1500", "--measure=par,structure", "--jobs=2")
    with start_until_a_chunk(tmp_path, *flags) as process:
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does, to the workers too
        errors = process.stderr.read()  # which ends only once every worker has gone
    assert process.returncode == 130
    assert "The same command goes on" in errors
    assert "Traceback" not in errors
    options = {"deals": 1500, "measures": "par,structure"}
    pd.testing.assert_frame_equal(stats(**options, out=tmp_path), stats(**options))


def test_two_commands_on_one_new_folder_never_mix(tmp_path):
    command = [sys.executable, "-m", "mazesolve_cli", "stats", "--deals=20000", "--out", tmp_path]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    runs = {seed: subprocess.Popen([*command, f"--seed={seed}"], **quiet) for seed in (1, 2, 3)}
    errors = {seed: process.communicate()[1] for seed, process in runs.items()}
    [winner] = [seed for seed, process in runs.items() if process.returncode == 0]
    assert all("differs in seed" in errors[seed] for seed in runs if seed != winner)
    pd.testing.assert_frame_equal(load_stats(tmp_path), stats(deals=20000, seed=winner))


def test_a_study_that_is_running_refuses_a_second_command(mazesolve, tmp_path):
    with start_until_a_chunk(tmp_path, "balance", *FLAGS, "--jobs=1") as process:
        process.send_signal(signal.SIGSTOP)
        second = mazesolve("balance", *FLAGS, "--out", tmp_path)
        process.kill()
    assert (second.exit_code, "another mazesolve command" in second.stderr) == (2, True)


def test_windows_gets_at_most_61_processes(monkeypatch):
    asked = []
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(
        workers,
        "ProcessPoolExecutor",
        lambda count, *_: asked.append(count) or ThreadPoolExecutor(),
    )
    with workers.Pool(jobs=128, compiled=False).open() as opened:
        assert asked == [opened.count()] == [61]


def test_a_worker_process_that_dies_is_reported():
    pool = workers.Pool(jobs=2, compiled=False)
    with pytest.raises(MazeError, match="worker process died"), pool.open() as opened:
        list(opened.results(os._exit, [1], in_order=True))


def test_only_a_few_tasks_are_taken_ahead():
    tasks = count()
    with workers.Pool(jobs=2, compiled=True).open() as opened:
        results = list(islice(opened.results(str, tasks, in_order=True), 50))
    assert results == [(number, str(number)) for number in range(50)]
    assert next(tasks) <= 50 + 2 * workers.TASKS_A_WORKER


def test_a_dask_cluster_that_loses_a_worker(tmp_path, from_one_worker):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # its health checks; no dashboard
        local_directory=tmp_path / "dask",
    ) as local:
        rows = stats(deals=6000, scheduler=local.scheduler_address)
        wish = {"goals": "2p_greedy_slides=20", "vary": "cards", "deals": 20}
        tuned = tune(**wish, out=tmp_path / "tuned", scheduler=local.scheduler_address)
        nanny = next(iter(local.workers.values()))
        alive = []

        def kill_at_the_first_chunk(deals):
            alive.append(len(local.scheduler.workers))
            if len(alive) == 1:
                os.kill(nanny.pid, signal.SIGKILL)

        study = run(
            tmp_path / "study",
            scheduler=local.scheduler_address,
            progress=lambda *_, done: nullcontext(kill_at_the_first_chunk),
        )
    assert (alive[0], min(alive)) == (2, 1)
    assert tables_of(study) == from_one_worker
    pd.testing.assert_frame_equal(rows, stats(deals=6000))
    assert tuned.best == tune(**wish, out=tmp_path / "here").best


@pytest.fixture
def empty_cluster(tmp_path):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        host="127.0.0.1",
        protocol="tcp",
        n_workers=0,
        processes=False,
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path / "dask",
    ) as local:
        yield local


def test_we_say_that_we_wait_for_a_worker_and_check_one_that_joins_late(
    empty_cluster, monkeypatch, caplog, tmp_path
):
    def join_with_another_release(*_, done):
        monkeypatch.setattr("mazesolve.__version__", "0.9")  # the worker is in this process
        threading.Timer(0.3, empty_cluster.scale, [1]).start()
        return nullcontext(int)

    with pytest.raises(MazeError, match=f"has mazesolve 0.9, needs mazesolve {__version__}"):
        run(tmp_path, scheduler=empty_cluster.scheduler_address, progress=join_with_another_release)
    assert caplog.text.count("has no workers") == 1
    assert not chunks_in(tmp_path)
    with pytest.raises(
        MazeError, match=r"has mazesolve 0\.9"
    ):  # and now it is there from the start
        stats(deals=10, scheduler=empty_cluster.scheduler_address)


def test_a_worker_on_another_python_is_named_whenever_it_joins(empty_cluster, monkeypatch):
    from distributed import Worker

    def versions(self, packages=None):
        return {"packages": {"python": "3.7.1.final.0", "mazesolve": __version__}}

    def join(*_, done):
        threading.Timer(0.3, empty_cluster.scale, [1]).start()
        return nullcontext(int)

    monkeypatch.setattr(Worker, "versions", versions)
    for progress in (join, None):  # the second run must not get so far as to show progress
        with pytest.raises(MazeError, match=r"the worker .* has Python 3\.7, needs Python 3\.1"):
            stats(deals=6000, scheduler=empty_cluster.scheduler_address, progress=progress)


def test_a_task_holds_no_bytecode_and_checks_the_release_itself(monkeypatch):
    client = Mock()
    cluster.Cluster(client, "unused").submit(divmod, 7, 2)
    function, task = client.get_executor().submit.call_args.args
    assert pickle.loads(pickle.dumps(function))(task) == (3, 1)  # plain pickle can hold no code
    monkeypatch.setattr("mazesolve.__version__", "0.9")
    with pytest.raises(MazeError, match=f"has mazesolve 0.9, needs mazesolve {__version__}"):
        function(task)


def test_a_worker_without_mazesolve_is_named(mazesolve, empty_cluster, monkeypatch):
    answers = {"worker-1": ModuleNotFoundError("No module named 'mazesolve_reports'")}
    monkeypatch.setattr("distributed.Client.run", Mock(return_value=answers))
    result = mazesolve("stats", "--scheduler", empty_cluster.scheduler_address)
    assert f"worker-1 needs a working mazesolve {__version__}: No module" in result.stderr


def test_a_failure_in_asking_the_workers_is_one_line(mazesolve, empty_cluster, monkeypatch):
    failure = RuntimeError("out of order\nand more")
    monkeypatch.setattr("distributed.Client.get_versions", Mock(side_effect=failure))
    result = mazesolve("stats", "--scheduler", empty_cluster.scheduler_address)
    assert (result.exit_code, result.stderr.endswith(": out of order\n")) == (2, True)


def test_a_scheduler_that_is_not_there_is_named(mazesolve, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        result = mazesolve("stats", "--scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    assert (result.exit_code, "no Dask scheduler at" in result.stderr) == (2, True)


def test_a_scheduler_without_dask_names_the_extra(mazesolve, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "mazesolve[cluster]" in mazesolve("stats", "--scheduler", "unused").stderr


def test_two_processes_write_the_same_tables_as_one(tmp_path, monkeypatch):
    study = run(tmp_path)
    monkeypatch.setattr("mazesolve_reports.report.page.page", lambda *_: "")
    monkeypatch.setattr(writing, "_CHUNKS_A_TASK", 5)
    monkeypatch.setattr(writing, "_WORTH_PROCESSES", 1)
    written = []
    for jobs in (1, 2):
        study.write(jobs=jobs)
        written.append({file: file.read_bytes() for file in tmp_path.glob("*.csv*")})
    assert written[0] == written[1]
    assert pd.read_csv(tmp_path / "games.csv.gz").slides.tolist() == study.games().slides.tolist()
    assert pd.read_csv(tmp_path / "summary.csv").variant.tolist() == ["12/16/6", "4/28/2"]

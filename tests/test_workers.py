import os
import subprocess
import sys

import pytest

from tests.anchors.samples import DRAIN, POOL, padding, paragraphs
from tests.project import one_core

pytestmark = pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="no workers")


def spreading(job):
    """Returns only when every process has let go of the output."""
    prelude = "import os\nfrom forensics.workers import spread\ntop = os.getpid()\n"
    script = f"{prelude}list(spread(lambda n: {job}, [0, 1]))"
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60)


def test_workers_end_when_their_parent_is_killed():
    assert spreading("n and os.kill(top, 9)").returncode == -9


def test_a_killed_worker_gets_a_message():
    assert "a worker process was killed" in spreading("os.kill(os.getpid(), 9)").stderr


INTERRUPTED = """
import os, signal, time
from forensics.workers import spread

def job(number):
    if number == 0:
        for process in (os.getppid(), os.getpid()):
            time.sleep(0.5)
            os.kill(process, signal.SIGINT)
    time.sleep(30)

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    list(spread(job, range(80)))
except KeyboardInterrupt:
    print("stopped")
"""


def test_ctrl_c_that_reaches_the_parent_first_ends_the_workers_quietly():
    done = subprocess.run([sys.executable, "-c", INTERRUPTED], capture_output=True, text=True, timeout=60)
    assert (done.stdout, done.stderr) == ("stopped\n", "")


def test_without_semaphores_the_work_stays_in_one_process():
    """As under a read-only /dev/shm."""
    refuse = "import _multiprocessing as m, multiprocessing.synchronize\ndef no(*_): raise OSError(30, 'Read-only')\n"
    script = f"{refuse}m.SemLock = no\nfrom forensics.workers import spread\nprint(list(spread(abs, [-1, -2])))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[1, 2]\n"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_workers_find_what_one_process_finds(repo, language):
    notes = paragraphs("`acquire` (pool.py:10)", "`drain_idle` (pool.py:12-16)", "`RETRY_LIMIT` (pool.py:3)") * 8
    others = {f"lib/part_{number}.py": f"LIMIT_OF_PART = {number}\n" for number in range(300)}
    repo.commit({"pool.py": POOL} | others | {f"notes/{number}.md": notes for number in range(8)})
    repo.commit({"pool.py": padding(2) + POOL.replace(DRAIN, ""), "net/idle.py": "class Idle:\n" + DRAIN})
    together = repo.run("check", "--lang", language).out
    with one_core():
        assert repo.run("check", "--lang", language).out == together
    assert together.count("pool.py:12-16 -> net/idle.py:2-6") == together.count("pool.py:10 -> 12") == 64
    assert ("inside acquire" in together) is (language == "en")

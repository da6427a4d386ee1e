import os
import subprocess
import sys

import pytest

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

"""A small bug and its fix, which the tests of this folder put through different histories."""

OPENING = "def open_pool(size):\n    sockets = [connect(index) for index in range(size)]\n    return sockets\n\n\n"
BUGGY = (
    "def close_idle(pool, limit):\n"
    "    idle = [each for each in pool.sockets if each.waited > limit]\n"
    "    for each in idle[1:]:\n"
    "        each.shutdown()\n"
    "    pool.report(len(idle))\n"
)


def fixed(text):
    assert "[1:]" in text
    return text.replace("[1:]", "[0:]")


def with_bug(repo):
    """Returns the commit that brought it."""
    repo.commit({"app/pool.py": OPENING}, "Open a pool")
    return repo.commit({"app/pool.py": OPENING + BUGGY}, "Close idle sockets")


def edit(repo, change, message="change", path="app/pool.py"):
    return repo.commit({path: change(repo.read(path))}, message)

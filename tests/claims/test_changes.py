from tests.claims.claiming import assert_all_hold, checked

DRAIN = "def {}(pool):\n    stale = [s for s in pool if s.idle > 60]\n    for s in stale[{}:]:\n        s.close()\n"


def test_outline_origin_and_leftovers(repo):
    repo.commit({"pool.py": "def open_pool():\n    return []\n", "trace.yaml": "- pool:open_pool\n"})
    bug = repo.commit({"pool.py": repo.read("pool.py") + DRAIN.format("drain", 1)})
    repo.commit({"cache.py": DRAIN.format("evict", 1)})
    repo.commit({"pool.py": DRAIN.format("drain", 0), "tests/test_pool.py": "def test_it():\n    pass\n"})
    assert_all_hold(
        repo,
        "outline('HEAD').changed == ['drain'] and outline('HEAD').removed == ['open_pool']",
        "outline('HEAD~2', 'HEAD^').added == ['evict'] and outline('HEAD').tests == ['tests/test_pool.py']",
        "[each.path for each in left_behind('HEAD').copies] == ['cache.py']",
        "left_behind('HEAD').names == ['open_pool']",
        f"'{bug}' in [each.commit for each in origins('HEAD')]",
    )
    assert checked(repo, "not origins('0123abc')").verdict == "unverified"

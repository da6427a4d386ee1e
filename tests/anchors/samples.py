"""Source files for the anchor tests, and a short way to state what was found."""

POOL = '''\
"""A pool of connections."""

RETRY_LIMIT = 3


class Pool:
    def acquire(self, timeout):
        connection = self.idle.pop(timeout)
        self.busy.append(connection)
        return connection

    def drain_idle(self):
        for connection in self.idle:
            connection.close(reason="draining")
        self.idle.clear()
        self.metrics.count("pool.drained")


def open_pool(settings):
    pool = Pool(settings.size)
    pool.warm_up(settings.minimum)
    return pool
'''
DRAIN = POOL[POOL.index("    def drain_idle") : POOL.index("\n\ndef open_pool")]


def padding(count):
    return "".join(f"import module_{number}\n" for number in range(count))


def brief(finding):
    """The verdict, and for moved code its lines and the kind of fix."""
    if (finding["verdict"], finding["basis"]) == ("unverified", ["history"]):
        return "unchanged"
    if finding["verdict"] != "moved":
        return finding["verdict"]
    start, end = finding["actual"]["start"], finding["actual"]["end"]
    return f"{start if start == end else f'{start}-{end}'} {finding['fix']}"


def verdicts(project, *arguments):
    return [brief(finding) for finding in project.findings(*arguments, rule="anchor")]


def paragraphs(*texts):
    return "\n\n".join(texts) + "\n"


def assert_verdicts(project, cases, *arguments):
    """`cases` maps each paragraph of notes.md, which cites once, to its verdict."""
    found = dict(zip(cases, verdicts(project, *arguments), strict=True))
    assert found == cases, {text: verdict for text, verdict in found.items() if verdict != cases[text]}


def check(folder, cases, files=None):
    folder.write({"pool.py": POOL, "notes.md": paragraphs(*cases)} | (files or {}))
    assert_verdicts(folder, cases)

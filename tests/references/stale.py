"""What the tests of the five rules share."""

RULES = ("path", "name", "option", "value", "snippet")


def function(name):
    return f"def {name}(queue):\n    waiting = [job for job in queue if job.ready]\n    return len(waiting)\n\n\n"


def alarms(project, *arguments):
    """The rule, line, text and replacement of each reference that is wrong."""
    return [
        (found["rule"], found["at"]["line"], found["stated"], found["replacement"])
        for found in project.findings(*arguments)
        if found["rule"] in RULES and found["verdict"] in ("moved", "refuted")
    ]


def fixed(project, name, *arguments):
    project.run("check", "--fix", *arguments)
    return project.read(name)

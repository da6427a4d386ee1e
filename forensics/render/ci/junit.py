"""JUnit XML: a suite for each file, and a case for each statement, or for all that hold of a rule that has many."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from forensics.findings import Finding
from forensics.messages import say, translate
from forensics.render.ci.diagnostics import PROBLEM_RULE, of_finding, of_problem
from forensics.render.options import RenderOptions
from forensics.render.rows import counted_rules
from forensics.render.standing import Standing, standing
from forensics.render.terminal import printable
from forensics.render.wording import clip
from forensics.results import Review

_COUNTED = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
# XML has no way to write these, and `printable` lets them pass.
_NONCHARACTERS = str.maketrans({"\ufffe": "\\ufffe", "\uffff": "\\uffff"})


def render(review: Review, options: RenderOptions) -> str:
    root = Element("testsuites", name="forensics")
    paths = {finding.at.path for finding in review.findings} | {problem.path for problem in review.problems}
    suites = {path: SubElement(root, "testsuite", name=printable(path)) for path in sorted(paths)}
    for problem in review.problems:
        entry = of_problem(problem)
        case = _case(suites[problem.path], PROBLEM_RULE, problem.line)
        SubElement(case, "error", message=entry.title).text = entry.message
    seen: Counter[tuple[str, str]] = Counter()
    counted = {} if options.verbose else counted_rules(review)
    for finding in sorted(review.findings, key=lambda finding: finding.at):
        if finding.rule in counted and standing(finding) is Standing.HOLDS:
            name = f"{finding.rule}: {translate(say('the statements that hold'), options.language)}"
            if not seen[finding.at.path, name]:
                _case(suites[finding.at.path], name, finding.at.line)
            seen[finding.at.path, name] += 1
            continue
        # Platforms follow a case from run to run by its name, so the name holds no line number and is unique.
        name = f"{finding.rule}: {printable(clip(finding.id or translate(finding.stated, options.language), 200))}"
        seen[finding.at.path, name] += 1
        if (repeat := seen[finding.at.path, name]) > 1:
            name += f" ({repeat})"
        _add_outcome(_case(suites[finding.at.path], name, finding.at.line), finding, options)
    for element in (root, *suites.values()):
        for attribute, tag in _COUNTED.items():
            element.set(attribute, str(sum(1 for _ in element.iter(tag))))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode").translate(_NONCHARACTERS)}\n'


def _case(suite: Element, name: str, line: int) -> Element:
    path = suite.attrib["name"]
    return SubElement(suite, "testcase", name=name, classname=path, file=path, line=str(line))


def _add_outcome(case: Element, finding: Finding, options: RenderOptions) -> None:
    """Only what holds passes, and only what fails the run fails. The rest is skipped, with the reason."""
    if standing(finding) is Standing.HOLDS:
        return
    entry = of_finding(finding, options.language)
    text = f"{printable(str(finding.at))}: {entry.message}"
    if finding.failing:
        SubElement(case, "failure", message=entry.title, type=finding.verdict).text = text
    else:
        title = say("{title} (known)", title=entry.title) if finding.known else entry.title
        SubElement(case, "skipped", message=translate(title, options.language)).text = text

"""--template: a user's own Jinja template."""

import re
import sys

import pytest

from forensics import limits
from forensics.errors import ForensicsError
from forensics.render.formats import RenderOptions
from forensics.render.pages import markdown
from tests.project import CHECKOUT
from tests.render.reviews import EXAMPLE, finding, review, shown

TEMPLATE = (
    "{{ headline }}\n{% for row in findings if row.attention %}\n{{ row.at.text }} {{ row.verdict }}\n{% endfor %}\n"
)
EXPECTED = "3 discrepancies\ndocs/guide.md:7 refuted\ndocs/guide.md:5 moved\ndocs/说明 1.md:1 moved\n"


@pytest.fixture
def fill(tmp_path):
    def with_template(source, format_name="markdown", name="own.j2"):
        (tmp_path / name).write_text(source, encoding="utf-8")
        return shown(review([finding(stated="<b>*a*")]), format_name, template=tmp_path / name)

    return with_template


@pytest.mark.parametrize("saved", [TEMPLATE, "\ufeff" + TEMPLATE.replace("\n", "\r\n")])
def test_a_template_replaces_the_report_and_not_the_exit_code(stale, saved):
    stale.write({"模板.j2": saved})
    run = stale.run("check", "--template", "模板.j2")
    assert (run.code, run.out) == (1, EXPECTED)


def test_text_is_escaped_for_the_format(fill):
    source = "{{ findings[0].stated }}"
    assert fill(source) == fill(source, "text") == "\\<b\\>\\*a\\*"
    assert fill(source, "html") == fill(source, "text", "own.html.j2") == "&lt;b&gt;*a*"
    assert fill("{{ findings[0].stated|code }} {{ findings[0].stated|safe }}") == "`<b>*a*` <b>*a*"


def test_a_template_may_extend_our_page(fill):
    text = fill('{% extends "report.html.j2" %}{% block footer %}<footer>Ours</footer>{% endblock %}', "html")
    assert 'id="row-1"' in text and "<footer>Ours</footer>" in text


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\n{% for x in %}", "own.j2:2: Expected an expression"),
        ("\n\n{{ headlines }}", "own.j2:3: 'headlines' is undefined"),
        ("{{ findings[0].nothing }}", "own.j2:1: there is no field 'nothing'"),
        ("{{ 1 / 0 }}", "own.j2:1: division by zero"),
        ("{{ title.__class__.__mro__ }}", "own.j2:1: access to attribute '__class__' of 'str' object is unsafe"),
        ("{{ findings.clear() }}", "own.j2:1: access to attribute 'clear' of 'list' object is unsafe"),
        ("{% include '../pyproject.toml' %}", "own.j2:1: there is no built-in template '../pyproject.toml'"),
        ("{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}", "calls itself too deeply"),
        ("{% for _ in range(99) %}{{ ('x' * 10**6)|safe }}{% endfor %}", "too many bytes of output"),
    ],
)
def test_a_mistake_names_its_line(fill, source, message):
    with pytest.raises(ForensicsError, match=re.escape(message)):
        fill(source)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux bounds a process's memory")
def test_memory_is_bounded(fill):
    with pytest.raises(ForensicsError, match="needs more than 1,024 MiB"):
        fill("{{ (title * 200_000_000)|length }}")


def test_time_is_bounded(fill, monkeypatch):
    monkeypatch.setattr(limits, "TEMPLATE_SECONDS", 1)
    with pytest.raises(ForensicsError, match="ran for more than 1 second"):
        fill("{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}")


def test_a_failed_template_leaves_the_output_file_alone(stale):
    stale.write({"own.j2": "{{ nothing }}", "out.txt": "kept"})
    run = stale.run("check", "--template", "own.j2", "-o", "out.txt")
    assert (run.code, stale.read("out.txt")) == (2, "kept")
    assert "--template writes markdown or html" in stale.run("check", "--template", "own.j2", "--format", "json").err


def test_the_manual_names_every_field(checkout, tmp_path):
    fields = "[findings[0], findings[0].at, (findings|selectattr('excerpts')|first).excerpts[0], models[0], touched[0]]"
    of_change = "[outline, outline.brief[0], outline.definitions[0], change.files[0], change.files[0].hunks[0]]"
    source = f"{{% for each in {fields} + {of_change} + [provenance] %}}"
    (tmp_path / "own.j2").write_text(source + "{{ each.keys()|join(' ')|safe }} {% endfor %}")
    names = set(checkout.run(*EXAMPLE, "--template", tmp_path / "own.j2").out.split())
    names |= markdown.context(review(), RenderOptions()).keys()
    manual = (CHECKOUT / "docs/reports.md").read_text(encoding="utf-8").partition("## Your own template")[2]
    in_json = (CHECKOUT / "forensics/schemas/diff.schema.json").read_text(encoding="utf-8")
    assert "excerpts" in names
    assert {name for name in names if f"`{name}`" not in manual and f'"{name}"' not in in_json} == set()

"""Parsing one section of a file must find what parsing all of it does."""

import pytest

from forensics.symbols.definitions import definitions
from forensics.symbols.sections import Sections

PYTHON = '''\
"""A module."""

LIMIT = 3

# Stands above the class.
@register
class Pool:
    size = 1

    def drain(self):
        pass
        # still inside

def render():
    return """

def only_text():
    pass

def also_text():
    pass

"""

@cached

def parted_from_its_decorator():
    pass

async def drain():  # Don't stop
    pass
'''
RUST = """\
struct Pool {
    size: u8,
}

/// Empties it.
#[inline]
fn drain() {
    let text = "
}

fn only_text() {
}

";
}

/*
fn old() {
}

fn only_comment() {
}

*/
impl Pool {
    fn drain(&self) {}
}
"""
GO = """\
package pool

func Render() string {
	return `
}

func OnlyText() {
}

`
}

// Drain empties it.
func (p *Pool) Drain() {
}
"""


@pytest.mark.parametrize(
    ("path", "source"),
    [("a.py", PYTHON), ("a.rs", RUST), ("a.go", GO), ("a.md", "# One\n\n## Two\n\n# Three"), ("a.py", "")],
)
def test_each_line_has_the_definitions_that_the_whole_file_gives_it(path, source):
    lines = source.split("\n")
    whole = definitions(path, lines)
    for line in range(1, len(lines) + 3):
        expected = [each for each in whole if each.start <= line <= each.end]
        assert Sections(path, lines).overlapping(line, line) == expected, line
    assert Sections(path, lines).overlapping(1, len(lines)) == list(whole)


@pytest.mark.parametrize(
    ("path", "source", "name", "expected"),
    [
        ("a.py", PYTHON, "drain", [("Pool.drain", 10, 10, 12), ("drain", 30, 30, 31)]),
        ("a.py", PYTHON, "Pool", [("Pool", 5, 7, 12)]),
        ("a.py", PYTHON, "parted_from_its_decorator", [("parted_from_its_decorator", 25, 27, 28)]),
        ("a.py", PYTHON, "only_text", []),
        ("a.rs", RUST, "drain", [("drain", 5, 7, 15), ("Pool::drain", 26, 26, 26)]),
        ("a.rs", RUST, "only_text", []),
        ("a.rs", RUST, "only_comment", []),
        ("a.go", GO, "Drain", [("Pool.Drain", 13, 14, 15)]),
        ("a.go", GO, "OnlyText", []),
    ],
)
def test_a_name_is_found_in_code_and_not_in_text(path, source, name, expected):
    lines = source.split("\n")
    mentions = [number for number, line in enumerate(lines, 1) if name in line]
    found = Sections(path, lines).named(name, mentions)
    assert [(each.qualified, each.start, each.line, each.end) for each in found] == expected

"""Leaving out the bodies of functions must change no definition."""

import pytest

from forensics.source.symbols.bodies import without_bodies
from forensics.source.symbols.definitions import definitions
from forensics.source.symbols.outlines import OUTLINES

PYTHON = """\
class Pool:
    def drain(
        self,
    ) -> None:
        secret = 1

# a comment at the margin
        return secret
        # still inside

    def render(self):
        return '''
def not_a_function():
    pass
'''

    def outer(self):
        def inner():
            secret = (1,
2)
        return inner
LIMIT = 3
"""
RUST = """\
impl Pool {
    pub fn drain(
        &self,
    ) -> u8 {
        let secret = 1;
    }

    fn render() {
        let text = "
    }
        ";
    }

    fn outer() {
        fn inner() {}
    }
}
"""
GO = "package p\n\nfunc (p *Pool) Drain() {\n\tsecret := 1\n}\n\nfunc Open() {\n\ttype row int\n}\n"


@pytest.mark.parametrize(
    ("path", "source", "spans"),
    [
        (
            "a.py",
            PYTHON,
            {"Pool": (1, 21), "drain": (2, 9), "render": (11, 15), "outer": (17, 21), "inner": (18, 20)}
            | {"LIMIT": (22, 22)},
        ),
        ("a.rs", RUST, {"Pool": (1, 17), "drain": (2, 6), "render": (8, 12), "outer": (14, 16), "inner": (15, 15)}),
        ("a.go", GO, {"Drain": (3, 5), "Open": (7, 9), "row": (8, 8)}),
    ],
)
def test_a_body_that_indentation_misjudges_keeps_its_span(path, source, spans):
    assert {each.name: (each.line, each.end) for each in definitions(path, source.split("\n"))} == spans


@pytest.mark.parametrize(("language", "source"), [("python", PYTHON), ("rust", RUST), ("go", GO)])
def test_a_plain_body_is_emptied_and_every_line_stays(language, source):
    left = without_bodies(language, source.encode(), OUTLINES[language].nested).decode()
    assert left.count("\n") == source.count("\n")
    assert "secret = 1" not in left
    assert "secret := 1" not in left


@pytest.mark.parametrize(
    ("path", "source", "spans"),
    [
        ("a.py", "class A:\n    def f(self):\n#       old = 1\n        new = 1\n    K = 1", {"A": 5, "f": 4, "K": 5}),
        (
            "a.py",
            'class A:\n    T = """\ndef f():\n    pass\n    """\n    K = 1\n    U = """\ndef g():\n    pass\n"""',
            {"A": 10, "T": 5, "K": 6, "U": 10},
        ),
        (
            "a.rs",
            'mod a {\n  const T: &str = r#"\nfn f() {\n  "#;\n  const K: u8 = 1;\n  const U: &str = r#"\n}\n"#;\n}',
            {"a": 9, "T": 4, "K": 5, "U": 8},
        ),
        ("a.py", 'A = \'# one\'\nB = """\n# two"""\nC = 1  # three (', {"A": 1, "B": 3, "C": 4}),
        ("a.rs", '/* // one */\nconst A: &str = "// two";\n/// three {\nconst B: u8 = 1;', {"A": 2, "B": 4}),
        ("a.kt", 'val q = """\n  say "hi""""\n\nfun drain() {\n  run()\n}', {"q": 2, "drain": 6}),
    ],
)
def test_comments_and_strings_that_look_like_code_move_no_end(path, source, spans):
    assert {each.name: each.end for each in definitions(path, source.split("\n"))} == spans

import pytest

from forensics.source.symbols.suggesting import may_define


@pytest.mark.parametrize(
    ("path", "line", "expected"),
    [
        ("a.py", "    async def drain(self):", True),
        ("a.py", "class drain:", True),
        ("a.py", "drain: int = 3", True),
        ("a.py", "first, drain = pair", True),
        ("a.py", "class A: drain = 1", True),
        ("a.py", "from pool import drain", False),
        ("a.py", "    self.drain = drain(1)", False),
        ("a.py", "    drain == 3", False),
        ("a.rs", "    pub(crate) fn drain(&self) {", True),
        ("a.rs", "impl<T> Drop for net::drain<T> {", True),
        ("a.rs", "    pub drain: u8,", True),
        ("a.rs", "enum A { drain, fill }", True),
        ("a.rs", "    pool.drain();", False),
        ("a.rs", "    drain::new()", False),
        ("a.md", "## Pool.drain ##", True),
        ("a.md", "drain", True),
        ("a.md", "We drain the pool.", False),
        ("a.cpp", "    pool.drain();", True),
    ],
)
def test_only_a_plain_use_is_ruled_out(path, line, expected):
    assert may_define(path, line, "drain") is expected

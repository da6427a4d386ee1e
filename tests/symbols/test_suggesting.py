import pytest

from forensics.symbols.suggesting import may_define


@pytest.mark.parametrize(
    ("language", "line", "expected"),
    [
        ("python", "    async def drain(self):", True),
        ("python", "class drain:", True),
        ("python", "drain: int = 3", True),
        ("python", "first, drain = pair", True),
        ("python", "class A: drain = 1", True),
        ("python", "from pool import drain", False),
        ("python", "    self.drain = drain(1)", False),
        ("python", "    drain == 3", False),
        ("rust", "    pub(crate) fn drain(&self) {", True),
        ("rust", "impl<T> Drop for net::drain<T> {", True),
        ("rust", "    pub drain: u8,", True),
        ("rust", "enum A { drain, fill }", True),
        ("rust", "    pool.drain();", False),
        ("rust", "    drain::new()", False),
        ("cpp", "    pool.drain();", True),
    ],
)
def test_only_a_plain_use_is_ruled_out(language, line, expected):
    assert may_define(language, line, "drain") is expected

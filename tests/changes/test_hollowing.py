from forensics.changes.hollowing import hollowed
from forensics.source.symbols.definitions import definitions, enclosing
from forensics.source.symbols.lexing import code_lines

SOURCE = """\
/// A pool.
struct Pool {
    size: usize,
}

impl Pool {
    fn drain(&self) {
        if self.size > 0 {
            println!("{{");
        } else {
            fn helper() {
                work();
            }
        }
    }

    fn text() -> &'static str { /* opens {
        here */ "a {
} string"
    }

fn badly_indented() {
    if true {
        one();
}
    two();
    }
}

fn last() {
    three();
}
""".splitlines()


def test_every_line_keeps_the_definition_around_it():
    whole = definitions("a.rs", SOURCE)
    for line in range(1, len(SOURCE) + 1):
        assert enclosing(
            definitions("a.rs", hollowed("rust", SOURCE, code_lines("rust", SOURCE), [line])), line
        ) == enclosing(whole, line)


def test_other_blocks_are_emptied():
    kept = "".join(hollowed("rust", SOURCE, code_lines("rust", SOURCE), [12]))
    assert [word in kept for word in ("work()", "usize", "three()")] == [True, False, False]

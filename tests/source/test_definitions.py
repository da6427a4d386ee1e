import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from forensics.source.symbols import parsing
from forensics.source.symbols.calls import calls
from forensics.source.symbols.comments import comment_lines
from forensics.source.symbols.definitions import definitions, enclosing

# Each sample is followed by its definitions, as kind, qualified name, start, line and end.
SAMPLES = {
    "k.h": """\
#define ALIGN(n) \\
    ((n) + 31)
namespace ops {
constexpr int BLOCK = 32;  // bytes
enum class Mode { FAST,
    EXACT };
// Widens its input.
template <typename T>
class Kernel {
public:
    __aicore__ inline void Init(GM_ADDR x);
    int size() const {
        int local = 0;
        return local;
    }
private:
    T *rows_, (*hook)(int);
};
template <typename T>
__aicore__ inline void Kernel<T>::Init(GM_ADDR x)
{
    auto fill = [&](int n) {
    };
}
}
typedef struct {
    int x;
} Point;
TEST_F(KernelTest, widens) {
}
---
macro ALIGN 1 1 2
module ops 3 3 25
value ops::BLOCK 4 4 4
type ops::Mode 5 5 6
variant ops::Mode::FAST 5 5 5
variant ops::Mode::EXACT 6 6 6
type ops::Kernel 7 9 18
prototype ops::Kernel::Init 11 11 11
function ops::Kernel::size 12 12 15
field ops::Kernel::rows_ 17 17 17
field ops::Kernel::hook 17 17 17
function ops::Kernel::Init 19 20 24
function ops::Kernel::Init::fill 22 22 23
type Point 26 28 28
field Point::x 27 27 27
function KernelTest::widens 29 29 30""",
    "a.py": """\
LIMIT = 3
class Pool:
    size: int
    # Empties it.
    @traced
    async def drain(self):
        count = 0
        if count:
            def step():
                pass
if LIMIT:
    def fallback(): ...
---
value LIMIT 1 1 1
type Pool 2 2 10
field Pool.size 3 3 3
function Pool.drain 4 6 10
function Pool.drain.step 9 9 10
function fallback 12 12 12""",
    "a.rs": """\
/// A pool.
#[derive(Debug)]
pub struct Pool<T> {
    size: T,
}
enum State { Idle }
impl<T> Drain for net::Pool<T> {
    fn drain(&self) {
    }
}
trait Drain { fn drain(&self); }
---
type Pool 1 3 5
field Pool::size 4 4 4
type State 6 6 6
variant State::Idle 6 6 6
impl Pool 7 7 10
function Pool::drain 8 8 9
type Drain 11 11 11
prototype Drain::drain 11 11 11""",
    "a.go": """\
package a
const (
\tLow = 1
\t// The most.
\tHigh = 2
)
// Pool holds things.
type Pool[T any] struct {
\tsize int
}
func (p *Pool[T]) Drain() {
}
---
value Low 3 3 3
value High 4 5 5
type Pool 7 8 10
field Pool.size 9 9 9
function Pool.Drain 11 11 12""",
    "a.tsx": """\
/** Shows a row. */
export const Row = ({ id }: Props) => {
  const label = 1;
  const close = () => label;
  return <b>{id}</b>;
};
export const api = {
  load() {},
  save: async () => {},
} as const;
interface Props { id: number }
enum Side { Left, Right = 2 }
describe("rows", () => {
  function helper() {}
});
---
function Row 1 2 6
function Row.close 4 4 4
value api 7 7 10
function api.load 8 8 8
function api.save 9 9 9
type Props 11 11 11
field Props.id 11 11 11
type Side 12 12 12
variant Side.Left 12 12 12
variant Side.Right 12 12 12
function helper 14 14 14""",
    "a.js": """\
class Pool {
  size = 0;
  drain() {}
}
exports.open = function () {
};
---
type Pool 1 1 4
field Pool.size 2 2 2
function Pool.drain 3 3 3
function open 5 5 6""",
    "A.java": """\
class Pool {
  /** How many. */
  int size;
  @Override
  void drain() {}
  enum State { IDLE; void go() {} }
}
---
type Pool 1 1 7
field Pool.size 2 3 3
function Pool.drain 4 5 5
type Pool.State 6 6 6
variant Pool.State.IDLE 6 6 6
function Pool.State.go 6 6 6""",
    "A.cs": """\
namespace Net {
  class Pool {
    int size;
    public int Free { get; }
    [Traced]
    void Drain() {}
  }
}
---
module Net 1 1 8
type Net.Pool 2 2 7
field Net.Pool.size 3 3 3
field Net.Pool.Free 4 4 4
function Net.Pool.Drain 5 6 6""",
    "A.lean": """\
namespace Ssz
/-- A tree.
def hidden -/
inductive Tree where
| leaf
| node (l r : Tree)
deriving Repr

@[simp]
private theorem Tree.size_pos' (t : Tree) :
    0 < t.size := by
  simp
end Ssz
---
module Ssz 1 1 13
type Ssz.Tree 2 4 7
variant Ssz.Tree.leaf 5 5 5
variant Ssz.Tree.node 6 6 6
function Ssz.Tree.size_pos' 9 10 12""",
    "a.lua": """\
local options = {
  quiet = true,
}
-- Runs it.
function M:run()
  local text = [[
function hidden()
]]
end
---
value options 1 1 3
field options.quiet 2 2 2
function M:run 4 5 9""",
    "a.yml": """\
jobs:
  steps:
  - name: Build it
    run: |
      hidden: (
  "on": push
---
key jobs 1 1 6
key jobs.steps 2 2 5
key jobs.steps.Build it 3 3 5
key jobs.steps.Build it.run 4 4 5
key jobs.on 6 6 6""",
    "a.toml": """\
[tool.lint]
select = [
["B"],
]

[other]
---
module tool.lint 1 1 4
key tool.lint.select 2 2 4
module other 6 6 6""",
    "run": """\
#!/bin/sh

LEVEL=3
usage() {
  cat <<EOF
hidden() { don't
EOF
  case $# in a) ;; esac
}
---
value LEVEL 3 3 3
function usage 4 4 9""",
    "a.dtx": """\
% The manual.
%    \\begin{macrocode}
\\cs_new:Npn \\@@_pad:n #1
  { \\{ #1 }
\\def\\old@pad#1{%
#1}
---
macro @@_pad:n 3 3 4
macro old@pad 5 5 6""",
    "Makefile": """\
CC := cc
.PHONY: test
test: build
\techo a: b
define greet
hello
endef
---
value CC 1 1 1
key test 2 3 4
macro greet 5 5 7""",
    "a.kt": """\
class Pool(val size: Int) {
    private fun drain(
        all: Boolean
    ): Int {
        if (all) {
        }
    }
}
---
type Pool 1 1 8
function Pool.drain 2 2 7""",
    "a.md": """\
# 设计
```sh
# hidden
```
## Steps ##
text

# C#
---
heading 设计 1 1 6
heading Steps 5 5 6
heading C# 8 8 8""",
}


def source_of(path):
    return SAMPLES[path].partition("\n---\n")[0].split("\n")


def outline(path, lines):
    return [f"{d.kind} {d.qualified} {d.start} {d.line} {d.end}" for d in definitions(path, lines)]


@pytest.mark.parametrize("path", SAMPLES)
def test_definitions_and_their_spans(path):
    assert outline(path, source_of(path)) == SAMPLES[path].partition("\n---\n")[2].split("\n")


def test_the_innermost_definition_encloses_a_line():
    found = definitions("k.h", source_of("k.h"))
    assert [enclosing(found, line).name for line in (7, 13, 16, 21)] == ["Kernel", "size", "Kernel", "Init"]
    assert enclosing(found, 99) is None


def test_a_macro_that_derails_the_parser_does_not_change_a_span():
    lines = ["int first()", "{", "    FOR_EACH(x, if (x) {) })", "    CHECK(a, return 1)", "    int b = 1;", "}"]
    assert outline("a.cpp", [*lines, "int second()", "{", "}"]) == ["function first 1 1 6", "function second 7 7 9"]


@pytest.mark.parametrize("path", SAMPLES)
def test_a_very_long_line_hides_nothing_above_it(path):
    first = next(found for found in definitions(path, source_of(path)) if found.kind != "value")
    for filler in ("(", "a ", "x=/[", '"\\'):
        assert first.name in [found.name for found in definitions(path, [*source_of(path), filler * 100_000])]


def test_a_definition_on_one_line_is_no_attribute_of_the_next():
    lines = ["@[simp] theorem a : f [] = []", "@[simp]", "theorem b : g [] = []"]
    assert outline("a.lean", lines) == ["function a 1 1 1", "function b 2 3 3"]


@pytest.mark.parametrize("aside", ["<!--\n# no\n-->", "1. ```sh\n   # no\n   ```", "```\n- ```\n```", "```\n<!--\n```"])
def test_a_comment_or_a_fence_neither_adds_nor_hides_a_heading(aside):
    assert outline("a.md", f"# A\n{aside}\n# B".split("\n")) == ["heading A 1 1 4", "heading B 5 5 5"]


def test_only_line_feeds_count():
    assert outline("a.c", ["// a\fb\rc\u2028d", "", "int f() {}"]) == ["function f 3 3 3"]


def test_a_file_too_large_to_parse_still_has_definitions(monkeypatch):
    monkeypatch.setattr(parsing, "PARSED_SOURCE_BYTES", 10)
    assert "function ops::Kernel::size 12 12 15" in outline("k.h", source_of("k.h"))


@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        (
            "a.cpp",
            'void f() { q.template Get<T>().Set(ns::g<1>("no()"));\n p->h(static_cast<int>(1)); }',
            "Get1 Set1 g1 h2",
        ),
        ("a.py", "def f():\n  a.b().c(d())  # no()\n  e()()", "b2 c2 d2 e3"),
        ("a.rs", "fn f() { Pool::new().get::<u8>();\n assert!(ok(x), y); }", "new1 get1 assert2 ok2"),
        ("a.go", "package a\nfunc f() { p.Drain(g()) }", "Drain2 g2"),
        ("a.ts", "new Pool().drain<T>(await g())", "Pool1 drain1 g1"),
        ("A.java", "class A { void f() { new Pool<T>().drain(); } }", "Pool1 drain1"),
        ("A.cs", "class A { void F() { pool.Drain<T>(G()); } }", "Drain1 G1"),
        ("a.lua", "function f()\n  if(g('no()')) then m:h() end -- no()\nend", "g2 h2"),
    ],
)
def test_calls_in_order(path, source, expected):
    assert " ".join(f"{call.name}{call.line}" for call in calls(path, source.split("\n"))) == expected


@pytest.mark.parametrize(
    ("path", "source", "expected"),
    [
        ("a.c", '/* a\n b */\nx = "/*"; // c\n\n#if A\n*p = 1; /* d\n*/ y', {1, 2, 4}),
        ("a.py", 'def f():\n  """Doc\n  more."""\n  s = """\n# text\n"""\n  # note', {2, 3, 7}),
        ("a.rs", 'fn f<\'a>() {}\n/* a /* b */\nc */\nlet s = r#"\n// text"#;', {2, 3}),
        ("a.js", "x = /[/*`]/;\ny\n// note", {3}),
        ("a.lua", "--[[ a\nb ]]\nx = #t", {1, 2}),
        ("a.tex", "% a\n\\% b", {1}),
        ("a.sh", "# a\necho $#", {1}),
        ("a.md", "# Title\n<!-- a\nb -->", {2, 3}),
        ("a.unknown", "# a\n\n// b", {2}),
    ],
)
def test_comment_lines(path, source, expected):
    assert comment_lines(path, source.split("\n")) == expected


def test_threads_get_the_same_answers():
    paths = list(SAMPLES) * 10
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda path: outline(path, source_of(path)), paths))
    assert found == [outline(path, source_of(path)) for path in paths]


@pytest.mark.parametrize("path", SAMPLES)
def test_damaged_source_gives_spans_inside_the_file(path):
    chance = random.Random(path)
    for _ in range(60):
        text = "\n".join(source_of(path))
        for _ in range(chance.randint(1, 6)):
            cut = chance.randrange(len(text) + 1)
            text = (
                text[:cut] + chance.choice(["", *"{}()\"'`\n\\\0é", "/*", "\n" * 2]) + text[cut + chance.randrange(9) :]
            )
        lines = text.split("\n")
        assert all(1 <= d.start <= d.line <= d.end <= len(lines) for d in definitions(path, lines)), text
        assert all(1 <= call.line <= len(lines) for call in calls(path, lines))
        assert comment_lines(path, lines) <= set(range(1, len(lines) + 1))

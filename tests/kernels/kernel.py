"""Small kernels whose comments say what a scan should find."""

import re

from forensics.rules.kernels.scan import scan
from forensics.rules.registry import KERNEL_RULES
from forensics.session import Session
from forensics.snapshots.folder import Folder
from forensics.workspace import Workspace

HEADER = "op/op_kernel/k.h"
_OF_ONE_INSTRUCTION = ("overlap", "partial-block", "misaligned", "overrun")
_EXPECTED = re.compile(r"// (holds|refuted|depends|unverified)(?: ([a-z-]+))?$")


def operator(body, members="", above="", init="", types="ge::DT_FLOAT16", entry=None):
    """`body` runs with `n` and `m` from the host, TBufs `a` and `b`, a queue `q` and global memory `gm`."""
    use = entry or "Kernel<DTYPE_X> op; op.Init(x, &tiling); op.Process();"
    return {
        HEADER: f"""#include "kernel_operator.h"
using namespace AscendC;
{above}
template <typename T>
class Kernel {{
public:
    __aicore__ inline void Init(GM_ADDR input, const Tiling *tiling)
    {{
        n = tiling->n;
        m = tiling->m;
        gm.SetGlobalBuffer((__gm__ T *)input);
        pipe.InitBuffer(a, tiling->bytes);
        pipe.InitBuffer(b, tiling->bytes);
        pipe.InitBuffer(q, 2, tiling->bytes);
        {init}
    }}
    __aicore__ inline void Process()
    {{
{body}
    }}
{members}
    TPipe pipe;
    TBuf<TPosition::VECCALC> a, b;
    TQue<QuePosition::VECIN, 2> q;
    GlobalTensor<T> gm;
    uint32_t n = 0, m = 0;
}};
""",
        "op/op_kernel/k.cpp": f"""#include "k.h"
extern "C" __global__ __aicore__ void k(GM_ADDR x, GM_ADDR data)
{{
    GET_TILING_DATA(tiling, data);
    {use}
}}
""",
        "op/op_host/k_def.cpp": f'void Define() {{ this->Input("x").ParamType(REQUIRED).DataType({{{types}}}); }}\n',
    }


def scanned(folder, files, paths=()):
    folder.write(files)
    return scan(Session(Workspace(folder.root), Folder(folder.root, "test"), detailed=True), paths).findings


def of_instructions(folder, files, paths=(), also=()):
    """Most bodies here are fragments, which neither fill their buffers nor order their pipes."""
    off = "".join(f'  {rule}: "off"\n' for rule in KERNEL_RULES if rule not in (*_OF_ONE_INSTRUCTION, *also))
    return scanned(folder, files | {"forensics.yaml": f"rules:\n{off}"}, paths)


def assert_as_commented(folder, files, also=()):
    """Each line that ends in `// VERDICT [RULE]` gets that, and no other line is a hazard."""
    findings = of_instructions(folder, files, also=also)
    expected = {
        (path, number): (match[1], match[2])
        for path, text in files.items()
        for number, line in enumerate(text.splitlines(), 1)
        if (match := _EXPECTED.search(line))
    }
    assert expected
    found = {}
    for finding in findings:
        place = (finding.at.path, finding.at.line)
        if place in expected or finding.verdict in ("refuted", "depends"):
            found[place] = (finding.verdict, finding.rule if expected.get(place, (0, 0))[1] else None)
    assert found == expected, [(str(each.at), each.observed) for each in findings]
    return findings


def line_with(files, text, path=HEADER):
    (number,) = (number for number, line in enumerate(files[path].splitlines(), 1) if text in line)
    return number

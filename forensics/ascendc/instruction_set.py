"""The SDK's instructions: what each does with its arguments, and on which pipe. Old and new names are both here."""

from dataclasses import dataclass
from enum import Enum, auto

from forensics.ascendc.pipes import Pipe

_BYTE, _SHORT, _WORD = 255, 65_535, (1 << 32) - 1
MOST_REPEATS = _BYTE
# The SDK's parameter structures: their fields in order, each with its default and its largest value.
STRUCTURES = {
    "DataCopyParams": {"blockCount": (1, _SHORT), **dict.fromkeys(("blockLen", "srcStride", "dstStride"), (0, _SHORT))},
    # The 950 has wider gaps, and a tighter bound on a length than its type.
    "DataCopyExtParams": {"blockCount": (1, 4095), "blockLen": (0, _WORD), "srcStride": (0, 0), "dstStride": (0, 0)},
    **{
        name: {"isPad": (0, 0), "leftPadding": (0, _BYTE), "rightPadding": (0, _BYTE), "paddingValue": (0, 0)}
        for name in ("DataCopyPadParams", "DataCopyPadExtParams")
    },
    "UnaryRepeatParams": {
        **dict.fromkeys(("dstBlkStride", "srcBlkStride"), (1, _SHORT)),
        **dict.fromkeys(("dstRepStride", "srcRepStride"), (8, _BYTE)),
    },
    "BinaryRepeatParams": {
        **dict.fromkeys(("dstBlkStride", "src0BlkStride", "src1BlkStride"), (1, _BYTE)),
        **dict.fromkeys(("dstRepStride", "src0RepStride", "src1RepStride"), (8, _BYTE)),
    },
    "BrcbRepeatParams": {"dstBlkStride": (1, _SHORT), "dstRepStride": (8, _SHORT)},
    "BinaryConfig": {"scalarTensorIndex": (1, 0)},
}
FIELD_ALIASES = {"srcGap": "srcStride", "dstGap": "dstStride"}


class InstructionKind(Enum):
    # Element by element, a repeat at a time. In place of the count it may take a mask, repeats and strides.
    CONVERT = auto()
    ELEMENTWISE = auto()
    # Source and destination may share no memory.
    GATHER = auto()
    BROADCAST = auto()
    # A library routine whose page forbids sharing too, although some lose nothing by it.
    HIGH_LEVEL = auto()
    # Moves whole blocks, and rounds a count down.
    COPY = auto()
    # Moves the bytes asked for.
    PADDED_COPY = auto()
    FILL = auto()
    # Only its reads and writes are known, which is enough for lifetimes and races.
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Instruction:
    """`roles` has a letter for each argument, in the form that takes a count.

    d: destination; m: destination that is read too; s: source; x: read in some other pattern; e: one element is read;
    k: a bit for each element is read; t: scratch; ?: may be read and written; n: count; -: anything else.
    A tensor that has no letter of its own is `?`.
    """

    kind: InstructionKind
    roles: str
    # None if the operands' memories decide it, or chips differ.
    pipe: Pipe | None = Pipe.VECTOR


# Their scalar may stand on either side, and may be an element of a tensor.
WITH_SCALAR = frozenset({"Adds", "Subs", "Muls", "Divs", "Maxs", "Mins", "Ands", "Ors"})
# With a zero stride, a repeat of these may read through its second source what an earlier one wrote.
ACCUMULATING = frozenset({"Add", "Sub", "Mul", "Max", "Min", "AddRelu", "SubRelu"})
# They fill L1 on MTE2, and L0 on MTE1.
MATRIX_FILLS = ("InitConstValue", "Fill")
HIGH_LEVEL_UNARY = Instruction(InstructionKind.HIGH_LEVEL, "dsn")

_CONVERT, _ELEMENTWISE, _OTHER = InstructionKind.CONVERT, InstructionKind.ELEMENTWISE, InstructionKind.OTHER
_TABLE = (
    (Instruction(_CONVERT, "ds-n"), "Cast"),
    (Instruction(_ELEMENTWISE, "dsn"), "Abs Exp Ln Neg Not Reciprocal Relu Rsqrt Sqrt"),
    (Instruction(_ELEMENTWISE, "ds-n"), " ".join(sorted(WITH_SCALAR)) + " LeakyRelu ShiftLeft ShiftRight"),
    (Instruction(_ELEMENTWISE, "dssn"), " ".join(sorted(ACCUMULATING)) + " Div And Or Prelu AbsSub FusedAbsSub"),
    (Instruction(_ELEMENTWISE, "ms-n"), "Axpy"),
    (Instruction(_ELEMENTWISE, "mssn"), "MulAddDst FusedMulAdd FusedMulAddRelu MulAddRelu"),
    (Instruction(_ELEMENTWISE, "dkss-n"), "Select"),
    (Instruction(InstructionKind.GATHER, "dxs-n"), "Gather"),
    (Instruction(InstructionKind.BROADCAST, "ds"), "Brcb"),
    (Instruction(InstructionKind.COPY, "dsn", None), "DataCopy"),
    (Instruction(InstructionKind.PADDED_COPY, "ds", None), "DataCopyPad"),
    (Instruction(InstructionKind.FILL, "d-n"), "Duplicate CreateVecIndex"),
    (
        HIGH_LEVEL_UNARY,
        """Sigmoid Silu Tanh Erf Erfc Log Log2 Log10 Sin Cos Tan Asin Acos Atan Sinh Cosh Asinh Acosh Atanh Sign Floor
        Ceil Frac Digamma Lgamma""",
    ),
    (Instruction(InstructionKind.HIGH_LEVEL, "dsn-"), "Swish"),
    (Instruction(InstructionKind.HIGH_LEVEL, "dx--t"), "Broadcast BroadCast"),
    (Instruction(InstructionKind.HIGH_LEVEL, "dxt"), "Sum Mean"),
    (Instruction(InstructionKind.HIGH_LEVEL, "dxxt"), "Power Xor"),
    (Instruction(_OTHER, "d"), "ArithProgression Arange GetCmpMask"),
    (Instruction(_OTHER, "x"), "SetCmpMask"),
    (
        Instruction(_OTHER, "dx"),
        """Copy Transpose RepeatReduceSum PairReduceSum ReducePairElem ReduceRepeat ReduceDataBlock WholeReduceSum
        WholeReduceMax WholeReduceMin BlockReduceSum BlockReduceMax BlockReduceMin CastDeq CastDequant Truncate
        MulsCast FusedMulsCast ProposalExtract RpSort16""",
    ),
    (
        Instruction(_OTHER, "dxt"),
        """ReduceSum ReduceMax ReduceMin ReduceMean ReduceProd ReduceAny ReduceAll Gelu FasterGelu FasterGeluV2 Trunc
        Round Rint ClampMax ClampMin""",
    ),
    (
        Instruction(_OTHER, "dxx"),
        """Compare CompareScalar Compares GatherMask Gatherb AddReluCast SubReluCast AddDeqRelu MulCast ExpSub
        FusedExpSub Sort32 Fmod Hypot SwiGLU GeGLU ReGlu""",
    ),
    (Instruction(_OTHER, "ddxx"), "Mull Interleave DeInterleave Extract"),
    (Instruction(_OTHER, "mxx"), "Scatter ProposalConcat"),
    (
        Instruction(_OTHER, "?"),
        """Sort MrgSort MrgSort4 Concat TransDataTo5HD TopK SoftMax SimpleSoftMax SoftmaxFlash SoftmaxFlashV2
        SoftmaxGradFront LogSoftMax LayerNorm LayerNormGrad RmsNorm BatchNorm GroupNorm DeepNorm Normalize CumSum
        AscendQuant AscendDequant AscendAntiQuant DropOut SelectWithBytesMask Pad UnPad PhiloxRandom
        BilinearInterpolation SoftmaxGrad""",
    ),
    (Instruction(_OTHER, "dxx", None), "LoadData LoadDataWithTranspose LoadDataWithSparse"),
    (Instruction(_OTHER, "d", None), " ".join(MATRIX_FILLS)),
    (Instruction(_OTHER, "mxxx", Pipe.CUBE), "Mmad MmadWithSparse"),
    (Instruction(_OTHER, "dxx", Pipe.FIX), "Fixpipe"),
)
INSTRUCTIONS = {name: instruction for instruction, names in _TABLE for name in names.split()}
# What `destination = a + b` means for tensors.
OPERATORS = {"+": "Add", "-": "Sub", "*": "Mul", "/": "Div", "&": "And", "|": "Or"}
OPERATORS |= dict.fromkeys(("<", ">", "<=", ">=", "==", "!="), "Compare")

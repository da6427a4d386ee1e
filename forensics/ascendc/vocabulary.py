"""AscendC's instructions and types, as the analysis knows them."""

from dataclasses import dataclass
from enum import Enum, auto

BLOCK_BYTES = 32
REPEAT_BYTES = 256

# Each element type: its width in bytes, and its name in an operator's definition.
_ELEMENTS = {
    "bool": (1, "DT_BOOL"),
    "int8_t": (1, "DT_INT8"),
    "uint8_t": (1, "DT_UINT8"),
    "hifloat8_t": (1, "DT_HIFLOAT8"),
    "fp8_e4m3fn_t": (1, "DT_FLOAT8_E4M3FN"),
    "fp8_e5m2_t": (1, "DT_FLOAT8_E5M2"),
    "fp8_e8m0_t": (1, "DT_FLOAT8_E8M0"),
    "half": (2, "DT_FLOAT16"),
    "bfloat16_t": (2, "DT_BF16"),
    "int16_t": (2, "DT_INT16"),
    "uint16_t": (2, "DT_UINT16"),
    "float": (4, "DT_FLOAT"),
    "int32_t": (4, "DT_INT32"),
    "uint32_t": (4, "DT_UINT32"),
    "complex32": (4, "DT_COMPLEX32"),
    "double": (8, "DT_DOUBLE"),
    "int64_t": (8, "DT_INT64"),
    "uint64_t": (8, "DT_UINT64"),
    "complex64": (8, "DT_COMPLEX64"),
    # Two of these share a byte, although sizeof says 1.
    "int4b_t": (1, "DT_INT4"),
    "fp4x2_e2m1_t": (1, "DT_FLOAT4_E2M1"),
    "fp4x2_e1m2_t": (1, "DT_FLOAT4_E1M2"),
}
WIDTHS = {name: width for name, (width, _) in _ELEMENTS.items()}
PACKED_TYPES = frozenset({"int4b_t", "fp4x2_e2m1_t", "fp4x2_e1m2_t"})
INTEGER_TYPES = frozenset(name for name in WIDTHS if "int" in name and name not in PACKED_TYPES)
DATA_TYPES = {constant: name for name, (_, constant) in _ELEMENTS.items()}
TYPE_NAMES = {
    **{name: name for name in WIDTHS},
    **DATA_TYPES,
    **dict.fromkeys(("int", "signed", "signed int"), "int32_t"),
    **dict.fromkeys(("unsigned", "unsigned int"), "uint32_t"),
    **dict.fromkeys(("long", "long long"), "int64_t"),
    **dict.fromkeys(("size_t", "unsigned long", "unsigned long long"), "uint64_t"),
    "short": "int16_t",
    "unsigned short": "uint16_t",
    "char": "int8_t",
    "unsigned char": "uint8_t",
    "float16_t": "half",
    "float32_t": "float",
}
# The build defines these for each input and output of an operator, as in DTYPE_X.
DTYPE_PREFIXES = ("DTYPE_", "ORIG_DTYPE_")

NAMESPACE = "AscendC"
# Their functions have the instructions' names, but work on registers and scalars.
REGISTER_NAMESPACES = frozenset({"Reg", "MicroAPI", "Simt", "std", "Std"})
REGISTER_SCOPE = "__VEC_SCOPE__"
REGISTER_WORDS = ("RegTensor", "MaskReg", "__simd_vf__", "__simd_callee__", "__simt_vf__", "__simt_callee__")
ENTRY_QUALIFIER = "__global__"
KERNEL_WORDS = (b"__aicore__", b"LocalTensor")
KERNEL_SUFFIXES = (".h", ".hpp", ".cpp", ".cc", ".asc", ".cce")
KERNEL_FOLDER = "op_kernel"
HOST_FOLDER = "op_host"

LOCAL_TENSOR = "LocalTensor"
GLOBAL_TENSOR = "GlobalTensor"
TENSOR_TYPES = (LOCAL_TENSOR, GLOBAL_TENSOR)
BUFFER_TYPES = frozenset({"TBuf", "TQue", "TQueBind", "TSCM"})
ALLOCATE = "InitBuffer"
# Methods of a buffer or queue that give a tensor.
GET, GET_WITH_OFFSET, GET_BY_BYTE = "Get", "GetWithOffset", "GetBufferByByte"
ALLOC, ENQUEUE, DEQUEUE, FREE = "AllocTensor", "EnQue", "DeQue", "FreeTensor"
# Methods of a tensor.
REINTERPRET, ADDRESS, GET_VALUE, SET_VALUE = "ReinterpretCast", "GetPhyAddr", "GetValue", "SetValue"
REBINDING_METHODS = frozenset({"SetAddr", "SetAddrWithOffset", "InitBuffer"})

# Macros that declare the host's tiling data, and which of their arguments is its name.
TILING_MACROS = {"GET_TILING_DATA": 0, "GET_TILING_DATA_WITH_STRUCT": 1, "GET_TILING_DATA_MEMBER": 2}
TILING_DATA = "tiling data"
TILING_KEY_TEST, TILING_KEY = "TILING_KEY_IS", "TILING_KEY_VAR"
# What a kernel tests to tell which chip it is compiled for.
CHIP_MACROS = ("__CCE_AICORE__", "__NPU_ARCH__", "__DAV_")
# Calls that touch no buffer and give nothing that matters here.
INERT = frozenset(
    """PipeBarrier pipe_barrier SetFlag WaitFlag set_flag wait_flag FetchEventID AllocEventID ReleaseEventID
    CrossCoreSetFlag CrossCoreWaitFlag SetGlobalBuffer SetAtomicAdd SetAtomicNone SetL2CacheHint static_assert
    ASSERT ASCENDC_ASSERT ascendc_assert printf PRINTF REGISTER_TILING_DEFAULT KERNEL_TASK_TYPE_DEFAULT""".split()  # noqa: SIM905
)
# After this call, an instruction's mask is its count and its repeats are ignored.
COUNTER_MODE, NORMAL_MODE = "SetMaskCount", "SetMaskNorm"

CONSTANTS = {"ONE_BLK_SIZE": 32, "ONE_BLOCK_SIZE": 32, "ONE_REPEAT_BYTE_SIZE": 256, "DEFAULT_REPEAT_STRIDE": 8}
CONSTANTS |= {"DEFAULT_BLK_STRIDE": 1, "VECTOR_REG_WIDTH": 256, "MAX_REPEAT_TIMES": 255}
CONSTANT_FUNCTIONS = {"GetUbBlockSize": 32, "GetDataBlockSizeInBytes": 32, "GetVRegSize": 256, "GetVecLen": 256}
# The same on every call.
STABLE_FUNCTIONS = frozenset({"GetBlockIdx", "GetBlockNum", "GetSubBlockIdx", "get_block_idx", "get_block_num"})
# The SDK's arithmetic, which a repository uses without defining it.
ARITHMETIC = {
    **dict.fromkeys(("CeilDiv", "CeilDivision", "DivCeil", "Ceil"), "divide up"),
    **dict.fromkeys(("CeilAlign", "AlignUp"), "round up"),
    **dict.fromkeys(("FloorAlign", "AlignDown"), "round down"),
    **dict.fromkeys(("min", "Min"), "min"),
    **dict.fromkeys(("max", "Max"), "max"),
    "FloorDiv": "divide",
}
TRANSPARENT = frozenset({"likely", "unlikely", "__builtin_expect", "move", "forward"})
SAME_TYPE = frozenset({"IsSameType", "is_same", "is_same_v"})
CONDITIONAL_TYPE = frozenset({"Conditional", "conditional", "conditional_t"})

# The SDK's parameter structures: their fields in order, with defaults.
_BURSTS = {"blockCount": 1, "blockLen": 0, "srcStride": 0, "dstStride": 0}
STRUCTURES = {
    "DataCopyParams": _BURSTS,
    "DataCopyExtParams": _BURSTS,
    "UnaryRepeatParams": {"dstBlkStride": 1, "srcBlkStride": 1, "dstRepStride": 8, "srcRepStride": 8},
    "BinaryRepeatParams": {
        **dict.fromkeys(("dstBlkStride", "src0BlkStride", "src1BlkStride"), 1),
        **dict.fromkeys(("dstRepStride", "src0RepStride", "src1RepStride"), 8),
    },
    "BrcbRepeatParams": {"dstBlkStride": 1, "dstRepStride": 8},
}


class InstructionKind(Enum):
    # Element by element, a repeat at a time. In place of the count it may take a mask, repeats and strides.
    CONVERT = auto()
    ELEMENTWISE = auto()
    # Source and destination may share no memory.
    GATHER = auto()
    BROADCAST = auto()
    # Moves whole blocks, and rounds a count down.
    COPY = auto()
    # Moves the bytes asked for.
    PADDED_COPY = auto()
    FILL = auto()
    # Only its reads and writes are known, which is enough for lifetimes.
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Instruction:
    """`roles` has a letter for each argument, in the form that takes a count.

    d: destination; m: destination that is read too; s: source; x: read in some other pattern;
    t: scratch; n: count; -: anything else.
    """

    kind: InstructionKind
    roles: str


INSTRUCTIONS = {
    name: Instruction(kind, roles)
    for kind, roles, names in (
        (InstructionKind.CONVERT, "ds-n", "Cast"),
        (InstructionKind.ELEMENTWISE, "dsn", "Abs Exp Ln Not Reciprocal Relu Rsqrt Sqrt"),
        (InstructionKind.ELEMENTWISE, "ds-n", "Adds Muls Maxs Mins LeakyRelu ShiftLeft ShiftRight"),
        (InstructionKind.ELEMENTWISE, "dssn", "Add Sub Mul Div Max Min And Or AddRelu SubRelu"),
        (InstructionKind.ELEMENTWISE, "ms-n", "Axpy"),
        (InstructionKind.ELEMENTWISE, "mssn", "MulAddDst FusedMulAdd FusedMulAddRelu"),
        (InstructionKind.ELEMENTWISE, "dxss-n", "Select"),
        (InstructionKind.GATHER, "dxs-n", "Gather"),
        (InstructionKind.BROADCAST, "ds", "Brcb"),
        (InstructionKind.COPY, "dsn", "DataCopy"),
        (InstructionKind.PADDED_COPY, "ds", "DataCopyPad"),
        (InstructionKind.FILL, "d-n", "Duplicate CreateVecIndex"),
        (InstructionKind.OTHER, "d", "ArithProgression Arange"),
        (InstructionKind.OTHER, "dx", "Copy Transpose LoadData Fixpipe RepeatReduceSum PairReduceSum"),
        (
            InstructionKind.OTHER,
            "dx",
            "WholeReduceSum WholeReduceMax WholeReduceMin BlockReduceSum BlockReduceMax BlockReduceMin",
        ),
        (InstructionKind.OTHER, "dxt", "ReduceSum ReduceMax ReduceMin Sum Mean"),
        (InstructionKind.OTHER, "dxt", "Sigmoid Silu Swish Gelu Tanh Erf Log Sin Cos Sign Floor Round"),
        (InstructionKind.OTHER, "dxx", "Compare CompareScalar Compares GatherMask Power Xor"),
        (InstructionKind.OTHER, "dx--t", "Broadcast BroadCast"),
        (InstructionKind.OTHER, "mxx", "Scatter Mmad"),
    )
    for name in names.split()
}

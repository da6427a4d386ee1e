"""AscendC's types and helpers, as the analysis knows them."""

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
    "int4x2_t": "int4b_t",
    "float8_e4m3_t": "fp8_e4m3fn_t",
    "float8_e5m2_t": "fp8_e5m2_t",
    "float8_e8m0_t": "fp8_e8m0_t",
    "float4_e2m1x2_t": "fp4x2_e2m1_t",
    "float4_e1m2x2_t": "fp4x2_e1m2_t",
}
# The largest value of each integer type.
LARGEST = {name: (1 << 8 * WIDTHS[name] - (name[0] != "u")) - 1 for name in INTEGER_TYPES}
INT32_MAX, UINT32_MAX = LARGEST["int32_t"], LARGEST["uint32_t"]
# The build defines these for each input and output of an operator, as in DTYPE_X.
DTYPE_PREFIXES = ("DTYPE_", "ORIG_DTYPE_")

NAMESPACE = "AscendC"
# Their functions have the instructions' names, but work on registers and scalars.
REGISTER_NAMESPACES = frozenset({"Reg", "MicroAPI", "Simt", "std", "Std"})
REGISTER_SCOPE = "__VEC_SCOPE__"
REGISTER_WORDS = ("RegTensor", "MaskReg", "__simd_vf__", "__simd_callee__", "__simt_vf__", "__simt_callee__")
REGISTER_CALLS = frozenset({"VF_CALL", "asc_vf_call"})
ENTRY_QUALIFIER = "__global__"
KERNEL_WORDS = (b"__aicore__", b"LocalTensor")
KERNEL_SUFFIXES = (".h", ".hpp", ".cpp", ".cc", ".asc", ".cce", ".inc")
KERNEL_FOLDER = "op_kernel"
HOST_FOLDER = "op_host"

LOCAL_TENSOR = "LocalTensor"
GLOBAL_TENSOR = "GlobalTensor"
TENSOR_TYPES = (LOCAL_TENSOR, GLOBAL_TENSOR)
BUFFER_TYPES = frozenset({"TBuf", "TQue", "TQueBind", "TSCM"})
PIPE_TYPE, POOL_TYPE = "TPipe", "TBufPool"
ALLOCATE = "InitBuffer"
# Methods of a buffer or queue that give a tensor.
GET, GET_WITH_OFFSET, GET_BY_BYTE = "Get", "GetWithOffset", "GetBufferByByte"
ALLOC, ENQUEUE, DEQUEUE, FREE = "AllocTensor", "EnQue", "DeQue", "FreeTensor"
# Methods of a tensor.
REINTERPRET, ADDRESS, GET_VALUE, SET_VALUE = "ReinterpretCast", "GetPhyAddr", "GetValue", "SetValue"
SET_GLOBAL, GET_SIZE = "SetGlobalBuffer", "GetSize"
REBINDING_METHODS = frozenset({"SetAddr", "SetAddrWithOffset", "InitBuffer"})

# Macros that declare the host's tiling data, and which of their arguments is its name.
TILING_MACROS = {
    "GET_TILING_DATA": 0,
    "GET_TILING_DATA_WITH_STRUCT": 1,
    "GET_TILING_DATA_MEMBER": 2,
    "GET_TILING_DATA_PTR_WITH_STRUCT": 1,
}
TILING_DATA = "tiling data"
TILING_KEY_TEST, TILING_KEY = "TILING_KEY_IS", "TILING_KEY_VAR"
# What a kernel tests to tell which chip it is compiled for.
CHIP_MACROS = ("__CCE_AICORE__", "__NPU_ARCH__", "__DAV_")
# Calls that touch no buffer and give nothing that matters here.
INERT = frozenset(
    """ReleaseEventID SetAtomicAdd SetAtomicNone SetAtomicMax SetAtomicMin SetAtomicType DisableDmaAtomic SetL2CacheHint
    static_assert printf PRINTF REGISTER_TILING_DEFAULT REGISTER_TILING_FOR_TILINGKEY REGISTER_NONE_TILING
    KERNEL_TASK_TYPE_DEFAULT KERNEL_TASK_TYPE SetSysWorkspace SetSysWorkspaceForce SetCtrlSpr SetDeqScale SetPadValue
    SetLoopModePara ResetLoopModePara SetHF32Mode SetHF32TransMode SetFmatrix SetLoadDataPaddingValue SetSize
    SetShapeInfo ICachePreLoad DataCacheCleanAndInvalid InitSocState AscendCUtils OP_LOGD OP_LOGI OP_LOGW OP_LOGE
    OPS_LOG_D OPS_LOG_I OPS_LOG_W OPS_LOG_E""".split()  # noqa: SIM905
)
# Their first argument is taken to be true from there on.
ASSERTIONS = frozenset({"assert", "ASSERT", "ASCENDC_ASSERT", "ascendc_assert"})
# After this call, an instruction's mask is its count and its repeats are ignored.
COUNTER_MODE, NORMAL_MODE, SET_MASK = "SetMaskCount", "SetMaskNorm", "SetVectorMask"

CONSTANTS = {"ONE_BLK_SIZE": 32, "ONE_BLOCK_SIZE": 32, "ONE_REPEAT_BYTE_SIZE": 256, "DEFAULT_REPEAT_STRIDE": 8}
CONSTANTS |= {"DEFAULT_BLK_STRIDE": 1, "VECTOR_REG_WIDTH": 256, "MAX_REPEAT_TIMES": 255}
CONSTANTS |= {f"EVENT_ID{number}": number for number in range(8)} | {"AIC": 1, "AIV": 2}
CONSTANTS |= {name.upper().replace("_T", "_MAX"): largest for name, largest in LARGEST.items()}
# The parser's view of `if ASCEND_IS_AIV` lacks the first letter.
IS_VECTOR_CORE, IS_CUBE_CORE, CORE_TYPE = "SCEND_IS_AIV", "SCEND_IS_AIC", "g_coreType"
BLOCK_INDEX, BLOCK_COUNT = "GetBlockIdx()", "GetBlockNum()"
CONSTANT_FUNCTIONS = {"GetUbBlockSize": 32, "GetDataBlockSizeInBytes": 32, "GetVRegSize": 256, "GetVecLen": 256}
# The same on every call.
STABLE_FUNCTIONS = {
    **dict.fromkeys(("GetBlockIdx", "get_block_idx"), BLOCK_INDEX),
    **dict.fromkeys(("GetBlockNum", "get_block_num"), BLOCK_COUNT),
    "GetSubBlockIdx": "GetSubBlockIdx()",
}
# The SDK's arithmetic, which a repository uses without defining it.
ARITHMETIC = {
    **dict.fromkeys(("CeilDiv", "CeilDivision", "DivCeil", "Ceil"), "divide up"),
    **dict.fromkeys(("CeilAlign", "AlignUp"), "round up"),
    **dict.fromkeys(("FloorAlign", "AlignDown"), "round down"),
    **dict.fromkeys(("min", "Min"), "min"),
    **dict.fromkeys(("max", "Max"), "max"),
    "FloorDiv": "divide",
}
TRANSPARENT = frozenset({"likely", "unlikely", "__builtin_expect", "move", "forward", "GM_ADDR"})
SAME_TYPE = frozenset({"IsSameType", "is_same", "is_same_v"})
CONDITIONAL_TYPE = frozenset({"Conditional", "conditional", "conditional_t"})

"""Bounds on input, far above real use. The manual lists them."""

from forensics.errors import LimitError

MIB = 1 << 20

DOCUMENT_BYTES = 8 * MIB
SOURCE_BYTES = 64 * MIB
PARSED_SOURCE_BYTES = 4 * MIB
PATCH_BYTES = 256 * MIB
ARCHIVE_BYTES = 2048 * MIB
ARCHIVE_FILES = 200_000
PATH_DEPTH = 100
MANIFEST_BYTES = 64 * MIB
YAML_BYTES = 1 * MIB
YAML_NODES = 100_000
YAML_DEPTH = 50
EXPRESSION_CHARACTERS = 20_000
EXPRESSION_DEPTH = 100
EXPRESSION_STEPS = 5_000_000
VALUE_ITEMS = 1_000_000
VALUE_DEPTH = 50
NUMBER_BITS = 4096
SWEEP_POINTS = 200_000
SWEEP_VARIABLES = 16
CLAIMS_SECONDS = 60
PATTERN_SECONDS = 2
PATTERN_CHARACTERS = 2_000
PATTERN_REPEATS = 100_000
TEMPLATE_BYTES = 1 * MIB
TEMPLATE_SECONDS = 10
TEMPLATE_MEMORY_BYTES = 1024 * MIB
TEMPLATE_OUTPUT_BYTES = 64 * MIB
MODEL_BYTES = 64 * MIB
MODEL_STEPS = 1_000_000
MACRO_BYTES = 1 * MIB
KERNEL_BUILDS = 8
KERNEL_STEPS = 120_000
KERNEL_CALL_DEPTH = 24
BUFFER_USES = 1_000
MODEL_OPERATIONS = 50_000


def require_within(amount: int, limit: int, what: str) -> None:
    """Refuse `amount` beyond `limit`; `what` names the thing counted, as in "bytes in notes.md"."""
    if amount > limit:
        raise LimitError(f"too many {what}: {amount:,}, and the limit is {limit:,}")

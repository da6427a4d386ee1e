"""Every rule, with the words that settings and CI formats use for it."""

from typing import NamedTuple


class Rule(NamedTuple):
    id: str
    title: str
    description: str
    advice: str


_RULES = (
    Rule(
        "anchor",
        "A line citation points at the code that it describes",
        "Each cited line is judged by the quote beside it, the symbol named with it, and the history of both files.",
        "Run `forensics check --fix`, or `forensics check --explain DOC:LINE` to see the reasoning.",
    ),
    Rule(
        "claim",
        "A declared claim is true",
        "A claim from a claims file or block is evaluated at every point and under every assumption that it lists.",
        "Correct the sentence and its claim. The finding shows the operands or the first counterexample.",
    ),
    Rule(
        "arithmetic",
        "Explicit arithmetic adds up",
        "An equation between numbers is recomputed, allowing for rounding and for units of bytes.",
        "Correct the figure, or mark it as approximate with ~.",
    ),
    Rule(
        "table-total",
        "A table's total row is the sum of its column",
        "Each figure in a row that is labelled as a total is compared with the rows above it.",
        "Correct the total, or the row that is out of date.",
    ),
    Rule(
        "pasted-output",
        "Pasted command output is what the command prints",
        "The output of wc -l, diff, grep and git diff --stat is recomputed from the snapshots that it names.",
        "Run the command again and paste what it prints.",
    ),
    Rule(
        "change",
        "A description agrees with the change that it describes",
        "Stated counts of files, hunks and lines, and files or symbols said to have changed, are held to the diff.",
        "Correct the description. `forensics diff A B` prints the figures.",
    ),
    Rule(
        "overlap",
        "An instruction does not overwrite its own unread input",
        "The operands of a cast or vector instruction are run through the byte model. Gather and Brcb may share none.",
        "Give the source a buffer of its own. `forensics lifetime` shows which buffers are free.",
    ),
    Rule(
        "partial-block",
        "A copy moves whole blocks",
        "DataCopy rounds its length down to 32 bytes, so the rest of a shorter block is never moved.",
        "Use DataCopyPad, or make the length a multiple of 32 bytes.",
    ),
    Rule(
        "misaligned",
        "An on-chip operand starts on a block boundary",
        "Vector instructions and copies need on-chip addresses that are multiples of 32 bytes.",
        "Round the offset up to 32 bytes.",
    ),
    Rule(
        "overrun",
        "An access stays inside its buffer",
        "The bytes that an instruction reads or writes are compared with the size given to InitBuffer.",
        "Enlarge the buffer, or reduce the count or the offset.",
    ),
)

RULES = {rule.id: rule for rule in _RULES}

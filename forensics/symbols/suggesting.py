"""Whether a line could define a name, told without a parse. It errs only toward yes."""

import re
from functools import cache

from forensics.symbols.languages import language_of

# With the name replaced by a NUL.
_DEFINING = {
    "python": r"\b(?:def|class|type)\s+\0|(?:^|[;:])[\s(]*(?:\*?\w+,\s*)*\0(?:\s*:|[\w\s,)*]*=(?!=))",
    "rust": r"\b(?:fn|struct|enum|union|trait|type|const|static|mut|mod|macro_rules!)\s+(?:r#)?\0|\b(?:impl|for)\b.*\0|"
    r"(?:^|[{,\]])\s*(?:pub(?:\(.*\))?\s+)?(?:r#)?\0\s*(?:[,({=}/]|:(?!:)|$)",
}
_LONGEST_LINE = 300


def may_define(path: str, line: str, name: str) -> bool:
    language = language_of(path)
    if language not in _DEFINING or len(line) > _LONGEST_LINE:
        return True
    parts = line.split(name)
    marked = (f"{name.join(parts[:at])}\0{name.join(parts[at:])}" for at in range(1, len(parts)))
    return any(map(_pattern(language).search, marked))


@cache
def _pattern(language: str) -> re.Pattern[str]:
    return re.compile(_DEFINING[language])

"""Whether a line could define a name, told without a parse. It errs only toward yes."""

import re
from functools import cache

from forensics.source.symbols.languages import language_of

# With the name replaced by a NUL.
_DEFINING = {
    "python": r"\b(?:def|class|type)\s+\0|(?:^|[;:])[\s(]*(?:\*?\w+,\s*)*\0(?:\s*:|[\w\s,)*]*=(?!=))",
    "rust": r"\b(?:fn|struct|enum|union|trait|type|const|static|mut|mod|macro_rules!)\s+(?:r#)?\0|\b(?:impl|for)\b.*\0|"
    r"(?:^|[{,\]])\s*(?:pub(?:\(.*\))?\s+)?(?:r#)?\0\s*(?:[,({=}/]|:(?!:)|$)",
    "markdown": r"\0[\s#]*$",
}
_LONGEST_LINE = 300


def may_define(path: str, line: str, name: str) -> bool:
    language = language_of(path)
    if language not in _DEFINING or len(line) > _LONGEST_LINE:
        return True
    search, line, at = _pattern(language).search, line.lstrip(), -1
    while (at := line.find(name, at + 1)) >= 0:
        if search(f"{line[:at]}\0{line[at + len(name) :]}"):
            return True
    return False


@cache
def _pattern(language: str) -> re.Pattern[str]:
    return re.compile(_DEFINING[language])

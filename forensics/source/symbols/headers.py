"""How a definition's first line looks in the languages that have no grammar here.

A pattern is matched at a line's first word, and captures the name. The first that matches decides.
"""

import re
from functools import cache
from typing import NamedTuple

from forensics.source.symbols.model import DefinitionKind


class Header(NamedTuple):
    kind: DefinitionKind
    pattern: str
    # The kinds that may directly enclose it, with None for the top of the file. Empty means anywhere.
    within: tuple[DefinitionKind | None, ...] = ()


_TOP = (None, DefinitionKind.MODULE)
_NAME = r"([^\W\d][\w.:]*(?<![.:])[?!]?)"
_MODIFIERS = (
    r"(?:(?:pub(?:\([\w ]+\))?|public|private|protected|internal|export|default|static|final|abstract|open|override"
    r"|async|unsafe|extern|inline|local|sealed|data|case|suspend|partial|const|@\w+) +)*"
)
_NOT_CONTROL = (
    r"(?!(?:if|else|elif|for|foreach|while|switch|match|when|catch|return|throw|raise|lambda|new|do|try|await)\b)"
)
_RESULT_TYPE = r"(?:[\w:<>,\[\]?]++(?<!:)[ *&]++){1,8}(?:[A-Z_]+\(\w+\)(?: \w+){1,3} )?"
# As in `func (p *Pool) drain` and `fun <T> List<T>.second`.
_RECEIVER = r"(?:\([^()]*\) *)?(?:<[^<>]*> *)?(?:\w+<[^<>]*>\??\.)?"
_GENERAL = (
    Header(
        DefinitionKind.FUNCTION,
        _MODIFIERS + r"(?:function|func|fun|fn|defp?|defmacro|sub|proc|rpc) +" + _RECEIVER + _NAME,
    ),
    Header(
        DefinitionKind.TYPE,
        _MODIFIERS + r"(?:enum class|class|struct|enum|union|interface|trait|protocol|object|message|service|type) +"
        rf"{_NAME} *(?:$|[{{(<:=\[]|(?:struct|interface|extends|implements|where)\b)",
    ),
    Header(DefinitionKind.MODULE, _MODIFIERS + rf"(?:module|defmodule|namespace|mod) +{_NAME} *(?:$|{{|do\b)"),
    Header(DefinitionKind.MACRO, r"# *define +(\w+)"),
    Header(DefinitionKind.VALUE, _MODIFIERS + r"(?:const|val|var|let) +(\w+) *[:=]", _TOP),
    Header(DefinitionKind.FIELD, _MODIFIERS + r"(?:val|var|let) +(\w+) *[:=]", (DefinitionKind.TYPE,)),
    Header(DefinitionKind.FIELD, r"(?:[\w.<>,]+ +){0,3}(\w+) *= *\d+ *[;\[]", (DefinitionKind.TYPE,)),
    Header(DefinitionKind.VALUE, r"([A-Z][A-Z\d_]+) *=(?!=)", _TOP),
    # A result type, a name and parameters, as in C.
    Header(
        DefinitionKind.FUNCTION,
        _NOT_CONTROL + _RESULT_TYPE + r"([\w:~]++)\([^;]*$",
        (*_TOP, DefinitionKind.TYPE),
    ),
)

_LEAN_START = r"(?:@\[[^\]]*\] *)?(?:(?:private|protected|noncomputable|partial|unsafe|nonrec|scoped|local|public) +)*"
_LEAN_NAME = r"«?([^\W\d][\w.'?!]*(?<!\.))"
_TEX_NAME = r"\*? *\{? *\\([A-Za-z@_]+(?::[A-Za-z]*)?)"
_TEX_PREFIXES = r"(?:\\(?:long|global|protected|outer) *)*"
_YAML_KEY = r"""(?:- +)?["']?([^\s"'#{\[\-][^"':]*(?::[^\s"':]+)*|(?<=["'])[^"']+)["']? *:(?:\s|$|(?<=":))"""

_HEADERS = {
    "lean": (
        Header(
            DefinitionKind.FUNCTION, _LEAN_START + r"(?:def|theorem|lemma|abbrev|instance|opaque|axiom) +" + _LEAN_NAME
        ),
        Header(DefinitionKind.TYPE, _LEAN_START + r"(?:class inductive|structure|inductive|class) +" + _LEAN_NAME),
        Header(DefinitionKind.MACRO, _LEAN_START + r"(?:syntax|macro|elab)\S* +\(name := " + _LEAN_NAME),
        Header(DefinitionKind.MACRO, _LEAN_START + r'(?:syntax|macro|elab)\S* +" *([^"\s]+)'),
        Header(DefinitionKind.VALUE, _LEAN_START + rf"(?:builtin_)?initialize +{_LEAN_NAME} +:"),
        Header(DefinitionKind.MODULE, r"namespace +" + _LEAN_NAME),
        Header(DefinitionKind.VARIANT, r"\| *" + _LEAN_NAME, (DefinitionKind.TYPE,)),
        Header(DefinitionKind.FIELD, _LEAN_NAME + r" +:(?!=)", (DefinitionKind.TYPE,)),
        # A project can add commands of its own. One that ends like a definition is taken for one.
        Header(
            DefinitionKind.FUNCTION,
            rf"(?!(?:open|variable|example|set_option|let|have|fun|match|exact|apply) )"
            rf"[a-z_]+ +{_LEAN_NAME}(?: +[(:{{\[]|.* where$)",
            _TOP,
        ),
    ),
    "lua": (
        Header(DefinitionKind.FUNCTION, r"(?:local +)?function +" + _NAME),
        Header(DefinitionKind.FUNCTION, rf"(?:local +)?{_NAME} *= *function\b"),
        Header(DefinitionKind.VALUE, rf"(?:local +)?{_NAME} *(?:<const> *)?=(?!=)", (None,)),
        Header(DefinitionKind.FIELD, r"(\w+) *=(?!=)", (DefinitionKind.VALUE, DefinitionKind.FIELD)),
    ),
    "shell": (
        Header(DefinitionKind.FUNCTION, r"function +([\w:.-]+)"),
        Header(DefinitionKind.FUNCTION, r"([\w:.-]+) *\(\)"),
        Header(DefinitionKind.VALUE, r"(?:(?:export|readonly|declare(?: -\w+)*) +)?(\w+)=", (None,)),
    ),
    "powershell": (Header(DefinitionKind.FUNCTION, r"(?i:function) +([\w:-]+)"),),
    "tex": (
        Header(
            DefinitionKind.MACRO, _TEX_PREFIXES + r"\\(?:[gex]?def|let|(?:re)?newcommand|providecommand)" + _TEX_NAME
        ),
        Header(DefinitionKind.MACRO, r"\\(?:New|Renew|Provide|Declare)\w*Command" + _TEX_NAME),
        Header(DefinitionKind.MACRO, r"\\(?:cs_(?:new|g?set)|prg_(?:new|g?set))\w*:N\w*" + _TEX_NAME),
        Header(
            DefinitionKind.MACRO, r"\\(?:(?:re)?newenvironment|(?:New|Renew|Declare)DocumentEnvironment) *\{ *([\w@*]+)"
        ),
        Header(
            DefinitionKind.VALUE,
            r"\\(?:[a-z]+_(?:new|const):N\w*|new(?:if|count|dimen|skip|box|toks|length))" + _TEX_NAME,
        ),
        Header(DefinitionKind.KEY, r"([\w/-]+) +\.[a-z_]+:\w* *[=,]"),
    ),
    "make": (
        Header(DefinitionKind.MACRO, r"define +([\w.-]+)"),
        Header(DefinitionKind.VALUE, r"(?:(?:export|override) +)?([\w.-]+) *(?:::?|[?!])?=", (None,)),
        Header(DefinitionKind.KEY, r"(?!\.[A-Z_]+ *:)([\w.%/$(){}-]++)[^:=]*:(?!=)", (None,)),
    ),
    "cmake": (
        Header(DefinitionKind.FUNCTION, r"(?i:function|macro) *\( *(\w+)"),
        Header(
            DefinitionKind.VALUE, r"(?i:set|option|add_library|add_executable|add_custom_target) *\( *([\w-]+)", (None,)
        ),
    ),
    "sql": (
        Header(DefinitionKind.TYPE, r'(?i:create +(?:or replace +|unique +)?\w+ +(?:if not exists +)?)["`]?([\w.]+)'),
    ),
    "haskell": (
        Header(DefinitionKind.TYPE, r"(?:data|newtype|type alias|type|class) +(\w+)"),
        Header(DefinitionKind.FUNCTION, r"([a-z_][\w']*) +::? ", (None,)),
    ),
    "erlang": (Header(DefinitionKind.FUNCTION, r"([a-z]\w*)\(.*->", (None,)),),
    "yaml": (
        # An item of a list, such as a step of a workflow, is known by its name.
        Header(DefinitionKind.KEY, r"""- +(?:name|id): +["']?([^"']*[^"'\s])"""),
        Header(DefinitionKind.KEY, _YAML_KEY),
    ),
    "json": (Header(DefinitionKind.KEY, r'"([^"]+)" *:'),),
    "toml": (
        Header(DefinitionKind.MODULE, r"\[\[? *([^\[\],]*[^\[\],\s]) *\]\]? *$", _TOP),
        Header(DefinitionKind.KEY, r'"?([\w.-]+)"? *='),
    ),
    **dict.fromkeys(("prose", "markup", "css"), ()),
}


@cache
def headers(language: str) -> tuple[tuple[re.Pattern[str], Header], ...]:
    return tuple((re.compile(header.pattern), header) for header in _HEADERS.get(language, _GENERAL))

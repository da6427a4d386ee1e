"""How a definition's first line looks in the languages that have no grammar here.

A pattern is matched at a line's first word, and captures the name. The first that matches decides.
"""

import re
from functools import cache
from typing import NamedTuple

from forensics.symbols.model import Kind


class Header(NamedTuple):
    kind: Kind
    pattern: str
    # The kinds that may directly enclose it, with None for the top of the file. Empty means anywhere.
    within: tuple[Kind | None, ...] = ()


_TOP = (None, Kind.MODULE)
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
    Header(Kind.FUNCTION, _MODIFIERS + r"(?:function|func|fun|fn|defp?|defmacro|sub|proc|rpc) +" + _RECEIVER + _NAME),
    Header(
        Kind.TYPE,
        _MODIFIERS + r"(?:enum class|class|struct|enum|union|interface|trait|protocol|object|message|service|type) +"
        rf"{_NAME} *(?:$|[{{(<:=\[]|(?:struct|interface|extends|implements|where)\b)",
    ),
    Header(Kind.MODULE, _MODIFIERS + rf"(?:module|defmodule|namespace|mod) +{_NAME} *(?:$|{{|do\b)"),
    Header(Kind.MACRO, r"# *define +(\w+)"),
    Header(Kind.VALUE, _MODIFIERS + r"(?:const|val|var|let) +(\w+) *[:=]", _TOP),
    Header(Kind.FIELD, _MODIFIERS + r"(?:val|var|let) +(\w+) *[:=]", (Kind.TYPE,)),
    Header(Kind.FIELD, r"(?:[\w.<>,]+ +){0,3}(\w+) *= *\d+ *[;\[]", (Kind.TYPE,)),
    Header(Kind.VALUE, r"([A-Z][A-Z\d_]+) *=(?!=)", _TOP),
    # A result type, a name and parameters, as in C.
    Header(
        Kind.FUNCTION,
        _NOT_CONTROL + _RESULT_TYPE + r"([\w:~]++)\([^;]*$",
        (*_TOP, Kind.TYPE),
    ),
)

_LEAN_START = r"(?:@\[[^\]]*\] *)?(?:(?:private|protected|noncomputable|partial|unsafe|nonrec|scoped|local|public) +)*"
_LEAN_NAME = r"«?([^\W\d][\w.'?!]*(?<!\.))"
_TEX_NAME = r"\*? *\{? *\\([A-Za-z@_]+(?::[A-Za-z]*)?)"
_TEX_PREFIXES = r"(?:\\(?:long|global|protected|outer) *)*"
_YAML_KEY = r"""(?:- +)?["']?([^\s"'#{\[\-][^"':]*(?::[^\s"':]+)*|(?<=["'])[^"']+)["']? *:(?:\s|$|(?<=":))"""

_HEADERS = {
    "lean": (
        Header(Kind.FUNCTION, _LEAN_START + r"(?:def|theorem|lemma|abbrev|instance|opaque|axiom) +" + _LEAN_NAME),
        Header(Kind.TYPE, _LEAN_START + r"(?:class inductive|structure|inductive|class) +" + _LEAN_NAME),
        Header(Kind.MACRO, _LEAN_START + r"(?:syntax|macro|elab)\S* +\(name := " + _LEAN_NAME),
        Header(Kind.MACRO, _LEAN_START + r'(?:syntax|macro|elab)\S* +" *([^"\s]+)'),
        Header(Kind.VALUE, _LEAN_START + rf"(?:builtin_)?initialize +{_LEAN_NAME} +:"),
        Header(Kind.MODULE, r"namespace +" + _LEAN_NAME),
        Header(Kind.VARIANT, r"\| *" + _LEAN_NAME, (Kind.TYPE,)),
        Header(Kind.FIELD, _LEAN_NAME + r" +:(?!=)", (Kind.TYPE,)),
        # A project can add commands of its own. One that ends like a definition is taken for one.
        Header(
            Kind.FUNCTION,
            rf"(?!(?:open|variable|example|set_option|let|have|fun|match|exact|apply) )"
            rf"[a-z_]+ +{_LEAN_NAME}(?: +[(:{{\[]|.* where$)",
            _TOP,
        ),
    ),
    "lua": (
        Header(Kind.FUNCTION, r"(?:local +)?function +" + _NAME),
        Header(Kind.FUNCTION, rf"(?:local +)?{_NAME} *= *function\b"),
        Header(Kind.VALUE, rf"(?:local +)?{_NAME} *(?:<const> *)?=(?!=)", (None,)),
        Header(Kind.FIELD, r"(\w+) *=(?!=)", (Kind.VALUE, Kind.FIELD)),
    ),
    "shell": (
        Header(Kind.FUNCTION, r"function +([\w:.-]+)"),
        Header(Kind.FUNCTION, r"([\w:.-]+) *\(\)"),
        Header(Kind.VALUE, r"(?:(?:export|readonly|declare(?: -\w+)*) +)?(\w+)=", (None,)),
    ),
    "powershell": (Header(Kind.FUNCTION, r"(?i:function) +([\w:-]+)"),),
    "tex": (
        Header(Kind.MACRO, _TEX_PREFIXES + r"\\(?:[gex]?def|let|(?:re)?newcommand|providecommand)" + _TEX_NAME),
        Header(Kind.MACRO, r"\\(?:New|Renew|Provide|Declare)\w*Command" + _TEX_NAME),
        Header(Kind.MACRO, r"\\(?:cs_(?:new|g?set)|prg_(?:new|g?set))\w*:N\w*" + _TEX_NAME),
        Header(Kind.MACRO, r"\\(?:(?:re)?newenvironment|(?:New|Renew|Declare)DocumentEnvironment) *\{ *([\w@*]+)"),
        Header(Kind.VALUE, r"\\(?:[a-z]+_(?:new|const):N\w*|new(?:if|count|dimen|skip|box|toks|length))" + _TEX_NAME),
        Header(Kind.KEY, r"([\w/-]+) +\.[a-z_]+:\w* *[=,]"),
    ),
    "make": (
        Header(Kind.MACRO, r"define +([\w.-]+)"),
        Header(Kind.VALUE, r"(?:(?:export|override) +)?([\w.-]+) *(?:::?|[?!])?=", (None,)),
        Header(Kind.KEY, r"(?!\.[A-Z_]+ *:)([\w.%/$(){}-]++)[^:=]*:(?!=)", (None,)),
    ),
    "cmake": (
        Header(Kind.FUNCTION, r"(?i:function|macro) *\( *(\w+)"),
        Header(Kind.VALUE, r"(?i:set|option|add_library|add_executable|add_custom_target) *\( *([\w-]+)", (None,)),
    ),
    "sql": (Header(Kind.TYPE, r'(?i:create +(?:or replace +|unique +)?\w+ +(?:if not exists +)?)["`]?([\w.]+)'),),
    "haskell": (
        Header(Kind.TYPE, r"(?:data|newtype|type alias|type|class) +(\w+)"),
        Header(Kind.FUNCTION, r"([a-z_][\w']*) +::? ", (None,)),
    ),
    "erlang": (Header(Kind.FUNCTION, r"([a-z]\w*)\(.*->", (None,)),),
    "yaml": (
        # An item of a list, such as a step of a workflow, is known by its name.
        Header(Kind.KEY, r"""- +(?:name|id): +["']?([^"']*[^"'\s])"""),
        Header(Kind.KEY, _YAML_KEY),
    ),
    "json": (Header(Kind.KEY, r'"([^"]+)" *:'),),
    "toml": (
        Header(Kind.MODULE, r"\[\[? *([^\[\],]*[^\[\],\s]) *\]\]? *$", _TOP),
        Header(Kind.KEY, r'"?([\w.-]+)"? *='),
    ),
    **dict.fromkeys(("prose", "markup", "css"), ()),
}


@cache
def headers(language: str) -> tuple[tuple[re.Pattern[str], Header], ...]:
    return tuple((re.compile(header.pattern), header) for header in _HEADERS.get(language, _GENERAL))

"""The Jinja environment of the reports. Whatever a template prints is escaped for its format."""

from jinja2 import PackageLoader, StrictUndefined
from jinja2.environment import Environment
from markupsafe import Markup

from forensics.investigate.left_behind import RULE as LEFT_BEHIND
from forensics.render import markdown_text
from forensics.render.notes import is_preformatted, note_blocks
from forensics.render.sentences import without_markup
from forensics.render.terminal import printable


def environment(format_name: str, kind: type[Environment] = Environment) -> Environment:
    """For "markdown" or "html". `Markup` is what is already fit to print, in either."""
    jinja = kind(
        loader=PackageLoader("forensics.templates", "."),
        autoescape=True,
        finalize=_as_markdown if format_name == "markdown" else _as_html,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.tests["quoted"] = is_preformatted
    jinja.tests["left_behind"] = lambda remark: remark["rule"] == LEFT_BEHIND
    jinja.filters["note_blocks"] = note_blocks
    jinja.filters["without_markup"] = without_markup
    jinja.filters["split_at_code"] = markdown_text.split_at_code
    if format_name == "markdown":
        jinja.filters["prose"] = lambda text: Markup(markdown_text.prose(str(text)))
        jinja.filters["code"] = lambda text: Markup(markdown_text.code(str(text)))
        jinja.filters["fenced"] = lambda text, language="": Markup(markdown_text.fenced(str(text), language))
        jinja.filters["preformatted"] = lambda lines: Markup(markdown_text.preformatted(lines))
    return jinja


def _as_markdown(value: object) -> Markup:
    if isinstance(value, Markup):
        return value
    return Markup("" if value is None else markdown_text.escape(str(value)))


def _as_html(value: object) -> str:
    if isinstance(value, Markup):
        return value
    return "" if value is None else printable(str(value))

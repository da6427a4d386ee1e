"""The Jinja environment of the reports. Whatever a template prints is escaped for its format."""

from jinja2 import PackageLoader, StrictUndefined
from jinja2.environment import Environment
from markupsafe import Markup

from forensics.render import markdown_text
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
    # A note that begins like a line of a patch quotes source, and reads best in a fixed-width font.
    jinja.tests["quoted"] = lambda note: note.startswith(("-", "+", " "))
    jinja.filters["split_at_code"] = markdown_text.split_at_code
    if format_name == "markdown":
        jinja.filters["prose"] = lambda text: Markup(markdown_text.prose(str(text)))
        jinja.filters["code"] = lambda text: Markup(markdown_text.code(str(text)))
        jinja.filters["fenced"] = lambda text, language="": Markup(markdown_text.fenced(str(text), language))
    return jinja


def _as_markdown(value: object) -> Markup:
    if isinstance(value, Markup):
        return value
    return Markup("" if value is None else markdown_text.escape(str(value)))


def _as_html(value: object) -> str:
    if isinstance(value, Markup):
        return value
    return "" if value is None else printable(str(value))

"""The formats of a review. Each is `render` in a module of its own, which is imported on demand."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from forensics.errors import ForensicsError
from forensics.render.options import RenderOptions
from forensics.results import Review

__all__ = ["FORMATS", "RenderOptions", "needs_detail", "render"]

_MODULES = {
    "text": "text.review",
    "json": "json",
    "markdown": "pages.markdown",
    "html": "pages.html",
    "sarif": "ci.sarif",
    "github": "ci.github",
    "gitlab": "ci.gitlab",
    "junit": "ci.junit",
    "rdjson": "ci.rdjson",
}
FORMATS = tuple(_MODULES)


def needs_detail(format_name: str) -> bool:
    """A format that shows excerpts or provenance, which cost time to gather, says so with `DETAILED = True`."""
    return getattr(_module(format_name), "DETAILED", False)


def _module(format_name: str) -> ModuleType:
    return import_module(f"forensics.render.{_MODULES[format_name]}")


def render(review: Review, format_name: str, options: RenderOptions) -> str:
    if options.template:
        return _with_template(review, format_name, options, options.template)
    text: str = _module(format_name).render(review, options)
    return text


def _with_template(review: Review, format_name: str, options: RenderOptions, template: Path) -> str:
    from forensics.render.pages.sandbox import render_template

    if format_name == "text":
        format_name = "html" if {".html", ".htm"} & set(template.suffixes) else "markdown"
    if format_name not in ("markdown", "html"):
        raise ForensicsError(
            f"--template writes markdown or html, not {format_name}",
            f"to get both, give --format {format_name}=FILE",
        )
    context = _module(format_name).context(review, options)
    return render_template(template, format_name, context)

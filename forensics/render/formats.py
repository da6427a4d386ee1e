"""The formats of a review. Each is `render` in the module of its name, which is imported on demand."""

from importlib import import_module

from forensics.render.options import RenderOptions
from forensics.results import Review

__all__ = ["FORMATS", "RenderOptions", "render"]

FORMATS = ("text", "json", "markdown", "html", "sarif", "github", "gitlab", "junit", "rdjson")


def render(review: Review, format_name: str, options: RenderOptions) -> str:
    text: str = import_module(f"forensics.render.{format_name}").render(review, options)
    return text

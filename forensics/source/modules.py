"""The dotted name of a Python module."""

from collections.abc import Callable

from forensics.source.roles import Part, part_of


def module_name(path: str, is_file: Callable[[str], bool]) -> str:
    """Empty for a file that lies in none of the product's packages."""
    *folders, name = path.split("/")
    inits = ("/".join([*folders[: depth + 1], "__init__.py"]) for depth in range(len(folders)))
    top, init = next(((depth, each) for depth, each in enumerate(inits) if is_file(each)), (0, ""))
    if not (init and name.endswith(".py") and part_of(init) is Part.PRODUCT):
        return ""
    return ".".join([*folders[top:], name.removesuffix(".py")]).removesuffix(".__init__")

"""Which language a file is written in, judged by its name."""

_SUFFIXES = {
    "cpp": "c h cc cpp cxx c++ hh hpp hxx h++ inl ipp tpp cu cuh cce asc",
    "python": "py pyi pyw bzl",
    "rust": "rs",
    "go": "go",
    "javascript": "js jsx mjs cjs",
    "typescript": "ts mts cts",
    "tsx": "tsx",
    "java": "java",
    "csharp": "cs",
    "markdown": "md markdown mdx",
    "lean": "lean",
    "lua": "lua",
    "yaml": "yaml yml",
    "json": "json jsonc json5",
    "toml": "toml ini",
    "shell": "sh bash zsh ksh bats",
    "tex": "tex dtx sty cls ltx ins lvt",
    "make": "mk mak",
    "cmake": "cmake",
    "sql": "sql",
    "haskell": "hs elm",
    "erlang": "erl hrl",
    "markup": "html htm xml svg xaml csproj props",
    "css": "css",
    "powershell": "ps1 psm1",
    "prose": "txt rst adoc csv tsv log lock diff patch",
    # These two stand for families that share a way to write comments.
    "slashes": "kt kts swift scala dart php zig proto groovy gradle m mm sol scss less vue svelte td glsl metal",
    "hashes": "rb pl pm r jl ex exs nix tf pyx cfg conf env service",
}
_BY_SUFFIX = {suffix: language for language, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_BY_NAME = {"makefile": "make", "gnumakefile": "make", "justfile": "make", "cmakelists.txt": "cmake"}
_HASHED_NAMES = ("dockerfile", "gemfile", "rakefile", ".gitignore", ".gitattributes", ".dockerignore", "codeowners")


def language_of(path: str, first_line: str = "") -> str:
    """A key of this package's tables, or "unknown". A script with no suffix is known by its first line."""
    name = path.rpartition("/")[2].lower().removesuffix(".in")
    if language := _BY_NAME.get(name) or ("." in name and _BY_SUFFIX.get(name.rpartition(".")[2])):
        return language
    if first_line.startswith("#!"):
        return "python" if "python" in first_line else "javascript" if "node" in first_line else "shell"
    return "hashes" if name.startswith(_HASHED_NAMES) else "unknown"

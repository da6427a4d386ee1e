"""Which files of a tree hold a line."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterable

from forensics.errors import ForensicsError, Gap

_LARGEST_FILE = 1 << 20
SHORTEST_LINE = 12


class LineIndex:
    """Lines are bytes, so that any encoding matches itself. Only hashes are kept, so a match suggests a file."""

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._read = read
        self._holders: dict[int, tuple[str, ...]] = {}
        self._indexed: set[str] = set()
        # The files that a partial clone did not fetch.
        self.unfetched: dict[str, ForensicsError] = {}

    def add(self, paths: Iterable[str]) -> None:
        for path in set(paths) - self._indexed:
            self._indexed.add(path)
            own = (path,)
            for line in set(map(bytes.strip, self._lines(path))):
                if len(line) >= SHORTEST_LINE:
                    key = hash(line)
                    self._holders[key] = self._holders.get(key, ()) + own

    def holders(self, line: bytes) -> tuple[str, ...]:
        return self._holders.get(hash(line.strip()), ())

    def _lines(self, path: str) -> list[bytes]:
        try:
            content = self._read(path)
        except ForensicsError as error:
            if error.gap is Gap.OBJECT:
                self.unfetched[path] = error
            return []
        return content.removeprefix(BOM_UTF8).split(b"\n") if len(content) <= _LARGEST_FILE else []

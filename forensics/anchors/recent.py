"""A cache that is bounded by size, since one file may be a thousand times as large as the next."""

from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Recent(Generic[Key, Value]):
    def __init__(self, room: int) -> None:
        self._room = room
        # The one that was used last stands last.
        self._kept: dict[Key, tuple[Value, int]] = {}

    def get(self, key: Key) -> Value | None:
        if key not in self._kept:
            return None
        entry = self._kept[key] = self._kept.pop(key)
        return entry[0]

    def keep(self, key: Key, value: Value, size: int) -> None:
        """The latest two always stay, however large: they are often compared."""
        self._kept[key] = value, size
        self._room -= size
        while self._room < 0 and len(self._kept) > 2:
            self._room += self._kept.pop(next(iter(self._kept)))[1]

"""A cache that is bounded by size, since one file may be a thousand times as large as the next."""

from collections.abc import Callable
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Recent(Generic[Key, Value]):
    def __init__(self, room: int, size: Callable[[Value], int]) -> None:
        self._room, self._size = room, size
        # The one that was used last stands last.
        self._kept: dict[Key, Value] = {}

    def get(self, key: Key, load: Callable[[], Value]) -> Value:
        """The latest two always stay, however large: they are often compared."""
        if key in self._kept:
            value = self._kept[key] = self._kept.pop(key)
            return value
        value = self._kept[key] = load()
        self._room -= self._size(value)
        while self._room < 0 and len(self._kept) > 2:
            self._room += self._size(self._kept.pop(next(iter(self._kept))))
        return value

"""Lets forked workers post what they have worked out, so that the others need not."""

import mmap
import pickle
import struct
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeVar

Result = TypeVar("Result")

# Only the pages that are written take memory.
_ROOM = 16 << 20
# Before each post stand its key and its size.
_HEADER = struct.Struct("qq")


class Board:
    """It must be made before the fork. Once it is full, each worker does its own work again."""

    def __init__(self, lock: AbstractContextManager[Any], room: int = _ROOM) -> None:
        self._lock, self._memory = lock, mmap.mmap(-1, room)
        self._posts: dict[int, slice] = {}
        self._end = 0

    def once(self, key: int, work: Callable[[], Result]) -> Result:
        with self._lock:
            self._catch_up()
        if key in self._posts:
            posted: Result = pickle.loads(self._memory[self._posts[key]])
            return posted
        result = work()
        content = pickle.dumps(result)
        post = _HEADER.pack(key, len(content)) + content
        with self._lock:
            self._catch_up()
            # An empty header must follow the last post.
            if self._end + len(post) + _HEADER.size <= len(self._memory):
                self._memory[self._end : self._end + len(post)] = post
        return result

    def _catch_up(self) -> None:
        while (header := _HEADER.unpack_from(self._memory, self._end))[1]:
            start = self._end + _HEADER.size
            self._end = start + header[1]
            self._posts[header[0]] = slice(start, self._end)

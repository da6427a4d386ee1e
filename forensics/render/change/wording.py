"""The phrases that describe a change, for every format that shows one."""

from forensics.changes.model import Change, Ending, Fate, FileChange, Hunk, Status, Stretch
from forensics.messages import say
from forensics.render.phrases import full_stop, listed
from forensics.snapshots.base import SUBMODULE, SYMLINK


def totals_phrase(change: Change) -> str:
    """As in: 1 file changed, 6 identical, 1 hunk, −1 +2."""
    totals = change.totals
    parts: list[str] = [say("{n:file|files} changed", n=totals.files)]
    if not change.patches:
        parts.append(say("{n:,} identical", n=totals.unchanged))
    if totals.files:
        parts += [say("{n:hunk|hunks}", n=totals.hunks), size_phrase(totals.removed, totals.added)]
    return listed(parts)


def size_sentence(change: Change) -> str:
    if not change.totals.files:
        return say("Nothing changed: {n:file is|files are} identical.", n=change.totals.unchanged)
    return full_stop(totals_phrase(change))


def size_phrase(removed: int, added: int) -> str:
    return f"−{removed:,} +{added:,}"


def status_phrase(status: Status) -> str:
    return {
        Status.MODIFIED: say("modified"),
        Status.ADDED: say("added"),
        Status.DELETED: say("deleted"),
        Status.RENAMED: say("renamed"),
        Status.MODE: say("mode only"),
    }[status]


def file_phrase(file: FileChange) -> str:
    """Its figures, and whatever is unusual about the file."""
    parts = _oddities(file)
    if file.hunks and SUBMODULE not in (file.old_mode, file.new_mode):
        parts += [say("{n:hunk|hunks}", n=len(file.hunks)), size_phrase(file.removed, file.added)]
        parts.append(say("net {net}", net=_signed(file.added - file.removed)))
    if file.old_lines is not None and file.new_lines is not None:
        if file.hunks:
            parts.append(say("{old:,} → {new:line|lines}", old=file.old_lines, new=file.new_lines))
        else:
            parts.append(say("{n:line|lines} long", n=file.new_lines))
    if file.added_comments or file.removed_comments:
        parts.append(say("{size} only comment or blank", size=size_phrase(file.removed_comments, file.added_comments)))
    return listed(parts)


def hunk_ranges(hunk: Hunk) -> str:
    """As git writes them, so that they can be searched for in a patch."""
    old, new = (
        f"{start}" if count == 1 else f"{start},{count}"
        for start, count in ((hunk.old_start, hunk.old_count), (hunk.new_start, hunk.new_count))
    )
    return f"@@ -{old} +{new} @@"


def ending_phrase(hunk: Hunk) -> str | None:
    """A change in how lines end, which a patch would otherwise show as two equal lines."""
    if hunk.old_ending == hunk.new_ending:
        return None
    if hunk.new_ending is Ending.NONE:
        return say("the new file has no final newline")
    if hunk.old_ending is Ending.NONE:
        return say("the old file had no final newline")
    if {"-", "+"} <= {line[0] for line in hunk.lines}:
        return say("line ends change from {old} to {new}", old=hunk.old_ending.value, new=hunk.new_ending.value)
    return None


def stretch_phrase(stretch: Stretch) -> str:
    old, new = line_range(stretch.old), line_range(stretch.new)
    if stretch.is_endless:
        old = say("{line} onwards", line=stretch.old.start)
    match stretch.fate:
        case Fate.UNCHANGED:
            return say("{old} unchanged", old=old)
        case Fate.SHIFTED:
            return say("{old} shifted {shift}", old=old, shift=_signed(stretch.shift))
        case Fate.REPLACED:
            return say("{old} replaced by {new}", old=old, new=new)
        case Fate.REMOVED:
            return say("{old} removed", old=old)
        case Fate.INSERTED:
            return say("new {new} inserted", new=new)


def line_range(lines: range) -> str:
    return f"{lines.start}–{lines.stop - 1}" if len(lines) > 1 else str(lines.start)


def _oddities(file: FileChange) -> list[str]:
    modes = (file.old_mode, file.new_mode)
    parts: list[str] = []
    if SUBMODULE in modes:
        parts.append(say("submodule"))
    if SYMLINK in modes:
        parts.append(say("symbolic link"))
    if file.binary:
        parts.append(say("binary"))
    if file.old_mode and file.new_mode and file.old_mode != file.new_mode:
        parts.append(say("mode {old} → {new}", old=file.old_mode, new=file.new_mode))
    return parts


def _signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−") if number else "0"

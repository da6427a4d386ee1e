import io
import random
import tarfile
import zipfile
from contextlib import ExitStack

import pytest

from forensics.errors import ForensicsError
from forensics.snapshots import store
from forensics.snapshots.archive import Archive
from forensics.snapshots.folder import Folder


def tar(*members, mode="w"):
    """Each member is a name with its bytes, or with a link's kind and target."""
    output = io.BytesIO()
    with tarfile.open(fileobj=output, mode=mode) as archive:
        for name, *rest in members:
            member = tarfile.TarInfo(name)
            member.mode = 0o4755 if name.endswith(".sh") else 0o644
            if len(rest) == 2:
                member.type, member.linkname = rest
                archive.addfile(member)
            else:
                member.size = len(rest[0])
                archive.addfile(member, io.BytesIO(rest[0]))
    return output.getvalue()


def zipped(*members):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def stored(folder, content, encoding="utf-8"):
    folder.write({"in": content})
    with ExitStack() as resources:
        store.add(folder.root / "store", Archive(folder.root / "in", resources, False, encoding), "x", force=True)
    snapshot = Folder(folder.root / "store/x", "x")
    return {path: snapshot.read(path) for path in snapshot.files}


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:bz2", "w:xz"])
def test_a_tar_with_links_and_modes(folder, mode):
    content = tar(
        ("./ops-1.0/run.sh", b"true\n"),
        ("./ops-1.0/src/soft", tarfile.SYMTYPE, "../run.sh"),
        ("./ops-1.0/hard", tarfile.LNKTYPE, "./ops-1.0/run.sh"),
        ("./ops-1.0/pipe", tarfile.FIFOTYPE, ""),
        ("./ops-1.0/.git/config", b""),
        ("./ops-1.0/last.zip", zipped(("inner", b""))),
        mode=mode,
    )
    files = stored(folder, content)
    assert files.pop("last.zip")
    assert files == {"run.sh": b"true\n", "hard": b"true\n", "src/soft": b"../run.sh"}
    assert (folder.root / "store/x/run.sh").stat().st_mode & 0o4100 == 0o100


def test_the_command_names_it_and_drops_its_top_folder(folder):
    folder.write({"ops-1.0.tar.gz": tar(("ops/src/a", b"a"), ("ops/b", b"b"), mode="w:gz")})
    assert "The enclosing folder ops was dropped" in folder.run("snapshot", "add", "ops-1.0.tar.gz", "--", "src").out
    folder.run("snapshot", "add", "ops-1.0.tar.gz", "--keep-top", "--name", "kept")
    assert (folder.read("snapshots/ops-1.0/src/a"), folder.read("snapshots/kept/ops/b")) == ("a", "b")
    assert not (folder.root / "snapshots/ops-1.0/b").exists()
    assert folder.run("snapshot", "verify").code == 0


def test_zip_files_from_windows_and_macos(folder):
    content = zipped(("top\\src\\文.c", b"1"), ("top/", b""), ("__MACOSX/top/._a", b""))
    assert stored(folder, content) == {"src/文.c": b"1"}
    chinese = zipped(("NAME.c", b"1")).replace(b"NAME", "算子".encode("gbk"))
    assert stored(folder, chinese, "gbk") == {"算子.c": b"1"}
    with pytest.raises(ForensicsError, match="names in in are not valid utf-8"):
        stored(folder, chinese)


def test_a_tar_from_macos_loses_its_top_folder_too(folder):
    assert stored(folder, tar(("._ops-1.0", b"x"), ("ops-1.0/._a", b"x"), ("ops-1.0/a", b"1"))) == {"a": b"1"}


REFUSED = {
    "parent": (tar(("../out", b"x")), "would land outside"),
    "zip parent": (zipped(("a\\..\\..\\out", b"x")), "would land outside"),
    "drive": (zipped(("C:\\out", b"x")), "would land outside"),
    "through a link": (tar(("a", tarfile.SYMTYPE, "../../.."), ("a/out", b"x")), "beneath a"),
    "over a link": (tar(("a", tarfile.SYMTYPE, "../../../out"), ("a", b"x")), "twice"),
    "link out": (tar(("a", tarfile.SYMTYPE, "../other")), "leads outside"),
    "chain out": (tar(("a", tarfile.SYMTYPE, "."), ("b", tarfile.SYMTYPE, "a/..")), "leads outside"),
    "hard link out": (tar(("a", tarfile.LNKTYPE, "../../../in")), "cannot unpack"),
    "hard link loop": (tar(("a", tarfile.SYMTYPE, "a"), ("b", tarfile.LNKTYPE, "a")), "cannot unpack"),
    "cut at a header": (tar(("a", b"x"), ("b", b"y"))[:1024], "its end is missing"),
    "cut zip": (zipped(("a", b"x"))[:-9], "not a whole tar or zip"),
    "text": (b"hello\n", "not a whole tar or zip"),
    "empty": (zipped(), "no files"),
    "deep": (tar(("a/" * 2000 + "b", b"")), "too many folders"),
    "long header": (tar(("a" * 2_000_000, b""), mode="w:gz"), "bytes in a tar header"),
    "large": (zipped(("a", bytes(10_001))), "bytes in in when unpacked"),
    "large by links": (tar(("a", bytes(6000)), ("b", tarfile.LNKTYPE, "a")), "too many bytes"),
    "many": (tar(*((str(number), b"") for number in range(11))), "too many files"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_archive_leaves_nothing(folder, tmp_path, monkeypatch, case):
    monkeypatch.setattr("forensics.limits.ARCHIVE_BYTES", 10_000)
    monkeypatch.setattr("forensics.limits.ARCHIVE_FILES", 10)
    content, message = REFUSED[case]
    with pytest.raises(ForensicsError, match=message):
        stored(folder, content)
    assert list(tmp_path.rglob("*")) == [folder.root, folder.root / "in"]


def test_an_absolute_path_is_refused(folder, tmp_path):
    with pytest.raises(ForensicsError, match="would land outside"):
        stored(folder, tar((str(tmp_path / "out"), b"x")))
    assert not (tmp_path / "out").exists()


def test_a_damaged_archive_gives_its_files_or_a_clear_error(folder):
    rng = random.Random(3)
    files = {name: rng.randbytes(200) for name in ("a", "src/b")}
    refused = 0
    for whole in (zipped(*files.items()), *(tar(*files.items(), mode=mode) for mode in ("w:gz", "w:xz", "w:bz2"))):
        for _ in range(100):
            at = rng.randrange(len(whole))
            try:
                found = stored(folder, whole[:at] + rng.choice([b"", rng.randbytes(1) + whole[at + 1 :]]))
            except ForensicsError:
                refused += 1
            else:
                assert found == files
    assert refused > 300

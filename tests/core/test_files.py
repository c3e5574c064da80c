import errno
import os
import stat

import pytest

from mmcli.errors import InputError, LimitError
from mmcli.files import check_writable, read_lines, replacing


@pytest.fixture
def old(tmp_path):
    (tmp_path / "file").write_text("old")
    return tmp_path / "file"


def test_line_endings_and_a_byte_order_mark_are_dropped(old):
    old.write_bytes("\ufeffone\r\ntwo\rthree\n\nfoür".encode())
    assert list(read_lines(old, 5)) == ["one", "two", "three", "", "foür"]


def test_a_long_line_passes_a_limit(old):
    old.write_text("short\nlonger")
    with pytest.raises(LimitError, match="line 2"):
        list(read_lines(old, 5))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_other_encodings_are_refused(old, encoding):
    old.write_text("a café", encoding)
    with pytest.raises(InputError, match="save it as UTF-8"):
        list(read_lines(old, 99))


@pytest.mark.parametrize("name", ["missing", "."])
def test_an_unreadable_path_is_named(tmp_path, name):
    with pytest.raises(InputError, match="cannot read"):
        list(read_lines(tmp_path / name, 99))


def test_a_write_goes_through_a_link_and_keeps_permissions(old):
    old.chmod(0o600)
    (link := old.with_name("link")).symlink_to(old)
    with replacing(link) as stream:
        stream.write(b"new")
        assert old.read_text() == "old"
    assert (old.read_text(), link.is_symlink(), stat.S_IMODE(old.stat().st_mode)) == ("new", True, 0o600)


def test_an_interrupted_write_leaves_only_the_old_file(old):
    with pytest.raises(KeyboardInterrupt), replacing(old) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert (old.read_text(), list(old.parent.iterdir())) == ("old", [old])


def test_a_full_disk_leaves_only_the_old_file(old, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match="No space left"), replacing(old) as stream:
        stream.write(b"new")
    assert (old.read_text(), list(old.parent.iterdir())) == ("old", [old])


@pytest.mark.parametrize("name", [".", "missing/out", "file/out", "x" * 300], ids=lambda name: name[:12])
def test_a_bad_destination_is_refused_beforehand(old, name):
    with pytest.raises(InputError, match="cannot write"):
        check_writable(old.parent / name)
    assert list(old.parent.iterdir()) == [old]

import subprocess
import sys
from pathlib import Path

import pytest

from rulebook.support import progress as progress_module
from rulebook.support.errors import RulebookError
from rulebook.support.output import edited_files, replacing_file, replacing_folder


def write(target, files, kind="site"):
    with replacing_folder(target, kind) as staging:
        for name, text in files.items():
            (staging / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).write_text(text, encoding="utf-8")


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in folder.rglob("*")
        if path.is_file() and not path.name.startswith(".rulebook-")
    }


def test_new_output_replaces_ours_and_keeps_what_was_added(tmp_path):
    site = tmp_path / "site"
    write(site, {"a.html": "1", "gone/b.html": "1"})
    (site / ".git" / "refs").mkdir(parents=True)
    (site / "CNAME").write_text("mine", encoding="utf-8")
    for _ in range(2):
        write(site, {"a.html": "2"})
    assert contents(site) == {"a.html": "2", "CNAME": "mine"}
    assert (site / ".git" / "refs").is_dir()
    assert not (site / "gone").exists()
    assert list(tmp_path.iterdir()) == [site]


def test_an_added_file_in_the_way_stops_the_swap(tmp_path):
    site = tmp_path / "site"
    write(site, {"a.html": "1"})
    (site / "b.html").write_text("mine", encoding="utf-8")
    with pytest.raises(RulebookError, match=r"b\.html"):
        write(site, {"a.html": "2", "b.html": "2"})
    assert contents(site) == {"a.html": "1", "b.html": "mine"}


def test_targets_that_are_not_ours_are_refused(tmp_path):
    write(tmp_path / "book", {"a.md": "1"}, kind="book")
    (tmp_path / "photos").mkdir()
    (tmp_path / "photos" / "cat.png").write_text("cat", encoding="utf-8")
    before = contents(tmp_path)
    for name in ("book", "photos", "photos/cat.png", "photos/cat.png/site"):
        with pytest.raises(RulebookError), replacing_folder(tmp_path / name, "site"):
            pytest.fail("the work began")
    assert contents(tmp_path) == before


def test_ctrl_c_leaves_the_earlier_output(tmp_path):
    site = tmp_path / "site"
    write(site, {"a.html": "1"})
    with pytest.raises(KeyboardInterrupt), replacing_folder(site, "site") as staging:
        (staging / "a.html").write_text("2", encoding="utf-8")
        raise KeyboardInterrupt
    assert contents(tmp_path) == {"site/a.html": "1"}


def test_a_failure_between_the_two_renames_is_undone(tmp_path, monkeypatch):
    site = tmp_path / "site"
    write(site, {"a.html": "1"})
    rename = Path.rename

    def failing(path, to):
        if path.name == "new":
            raise PermissionError(13, "Permission denied")
        return rename(path, to)

    monkeypatch.setattr(Path, "rename", failing)
    with pytest.raises(RulebookError, match="Permission denied"):
        write(site, {"a.html": "2"})
    assert contents(tmp_path) == {"site/a.html": "1"}


def test_a_killed_run_leaves_the_output_and_the_next_clears_up(tmp_path):
    site = tmp_path / "site"
    write(site, {"a.html": "1"})
    dying = (
        "import os, pathlib, sys; from rulebook.support.output import replacing_folder\n"
        "with replacing_folder(pathlib.Path(sys.argv[1]), 'site'): os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", dying, site], check=False).returncode == 9
    assert contents(site) == {"a.html": "1"}
    assert len(list(tmp_path.iterdir())) == 2
    write(site, {"a.html": "2"})
    assert list(tmp_path.iterdir()) == [site]


def test_of_two_runs_at_once_only_the_later_lands(tmp_path):
    site = tmp_path / "site"
    with pytest.raises(RulebookError), replacing_folder(site, "site") as staging:
        write(site, {"a.html": "later"})
        staging.mkdir(parents=True)
        (staging / "half.html").write_text("earlier", encoding="utf-8")
    assert contents(tmp_path) == {"site/a.html": "later"}


def test_edits_and_deletions_are_noticed(tmp_path):
    book = tmp_path / "book"
    write(book, {"a.md": "1", "b.md": "1", "c.md": "1"}, kind="book")
    (book / "a.md").write_text("2", encoding="utf-8")
    (book / "b.md").unlink()
    assert edited_files(book, "book") == ["a.md", "b.md"]


def test_a_file_is_replaced_only_on_success(tmp_path):
    target = tmp_path / "rules.zip"
    with replacing_file(target) as staging:
        staging.write_text("1", encoding="utf-8")
    with pytest.raises(KeyboardInterrupt), replacing_file(target) as staging:
        staging.write_text("2", encoding="utf-8")
        raise KeyboardInterrupt
    assert contents(tmp_path) == {"rules.zip": "1"}


def test_the_bar_shows_only_on_long_work(capsys, monkeypatch):
    assert list(progress_module.progress([1, 2], "Reading")) == [1, 2]
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress_module, "QUIET_SECONDS", 0)
    list(progress_module.progress([1, 2], "Reading"))
    assert "2/2" in capsys.readouterr().err

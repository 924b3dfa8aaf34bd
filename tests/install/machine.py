"""A user's machine: commands, environments, and copies of the project."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
NODE = ("node", "npm")


def attempt(*command, cwd=None, env=None):
    """Run a command with these variables changed, and return it with all that it said."""
    return subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )


def run(*command, **options):
    done = attempt(*command, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


def without_npm():
    folders = [f for f in os.get_exec_path() if not any(shutil.which(n, path=f) for n in NODE)]
    return {"PATH": os.pathsep.join(folders)}


def commit_working_tree(repository):
    """Make a repository of the project as it is now, so that uncommitted work is tested too."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
    git = ("git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false")
    for arguments in (["init"], ["add", "."], ["commit", "--message", "Snapshot"]):
        run(*git, *arguments, cwd=repository)


def clone(repository, folder):
    run("git", "clone", repository, folder)
    return folder


class Environment:
    def __init__(self, version, folder):
        python = run(sys.executable, ROOT / "scripts" / "find_python.py", version).strip()
        run(python, "-m", "venv", folder)
        self._programs = folder / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.program("python")

    def program(self, name):
        return shutil.which(name, path=self._programs)

    def install(self, *arguments, env=None):
        run(self.python, "-m", "pip", "install", *arguments, env=env)

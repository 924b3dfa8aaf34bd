"""The project as users get it: a git repository, a wheel, and installs of each."""

import shutil
import sys

import pytest

from install.machine import Environment, clone, commit_working_tree, run, without_npm


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    commit_working_tree(folder)
    return folder


@pytest.fixture(scope="session")
def sdist(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sdist")
    build = (sys.executable, "-m", "hatchling", "build", "--target", "sdist")
    run(*build, "--directory", folder, cwd=repository, env=without_npm())
    return next(folder.glob("*.tar.gz"))


@pytest.fixture(scope="session")
def wheel(sdist, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-cache-dir", "-w", folder, sdist)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session", params=["3.11", "3.13"])
def version(request):
    return request.param


@pytest.fixture(scope="session")
def from_wheel(version, wheel, tmp_path_factory):
    environment = Environment(version, tmp_path_factory.mktemp("wheel-install"))
    environment.install(wheel, env=without_npm())
    return environment


@pytest.fixture(scope="session")
def from_git(version, repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("git-install")
    checkout = clone(repository, folder / "checkout")
    environment = Environment(version, folder / "規則 書")
    environment.install(f"git+{checkout.as_uri()}")
    shutil.rmtree(checkout)
    return environment

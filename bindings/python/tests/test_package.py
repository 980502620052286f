"""The installed package as a whole. None of these needs the native command."""

import ast
import enum
import importlib.metadata
import inspect
import os
import re
from pathlib import Path

import pytest

import wendnav as wn
from conftest import ROOT
from wendnav import _core, _types

INSTALLED = Path(wn.__file__).parent
MANUAL = Path(os.environ.get("WEND_MANUAL", ROOT))
"""The checkout whose manual is run: this one, or that of a release."""


def test_the_manual_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (MANUAL / "docs/python.md").read_text(), re.S)
    names = {}
    exec("\n".join(blocks), names)
    assert (names["crowd"].states() == "arrived").all()
    assert (tmp_path / "hills.png").read_bytes().startswith(b"\x89PNG")


def test_it_is_installed_with_its_types_and_the_version_of_the_library():
    assert INSTALLED.parent.name == "site-packages"
    assert (INSTALLED / "py.typed").exists()
    assert f"project(wend VERSION {wn.__version__} " in (ROOT / "CMakeLists.txt").read_text()
    assert importlib.metadata.version("wendnav") == wn.__version__


def test_the_stub_has_what_the_extension_has():
    def check(nodes, scope):
        stubs = {node.name: node for node in nodes if isinstance(node, ast.ClassDef | ast.FunctionDef)}
        real = {name for name, value in vars(scope).items() if callable(value) and name[0] != "_"}
        assert set(stubs) == real
        for name, node in stubs.items():
            if isinstance(node, ast.ClassDef):
                check(node.body, getattr(scope, name))

    check(ast.parse((INSTALLED / "_core.pyi").read_text()).body, _core)


@pytest.mark.parametrize("name", [name for name, it in vars(_types).items() if isinstance(it, enum.EnumType)])
def test_enumerations_are_in_the_order_of_the_headers(name):
    headers = re.sub("//.*", "", "".join(file.read_text() for file in (ROOT / "include").rglob("*.hpp")))
    native = {"CrowdEventKind": "Kind", "GridShape": "Shape"}.get(name, name)
    members = re.findall(r"\w+", re.search(rf"enum class {native} : \S+ {{(.*?)}}", headers, re.S)[1])
    assert list(getattr(_types, name)) == [member for member in members if member != "refused"]


def test_everything_public_has_a_docstring():
    public = [getattr(wn, name) for name in wn.__all__ if name != "NO_LINK"]
    members = [
        member
        for kind in filter(inspect.isclass, public)
        for name, member in vars(kind).items()
        if name[0] != "_" and (inspect.isfunction(member) or isinstance(member, property))
    ]
    assert [each for each in public + members if not each.__doc__] == []

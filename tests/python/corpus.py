"""The long checks of one SDK: `corpus.py import|mypy|pyright SDK`."""

import importlib
import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import pulumi
from pulumi import _types

SETTINGS = Path(__file__).parent / "pyproject.toml"


def load(files, root):
    """Imports modules, and resolves their annotations as Pulumi does when it meets a value. Gives their number."""
    for file in files:
        parts = file.relative_to(root).with_suffix("").parts
        module = importlib.import_module(".".join(parts).removesuffix(".__init__"))
        for name in getattr(module, "__all__", ()):
            getattr(module, name)
        for cls in {value for value in vars(module).values() if is_declared_in(module, value)}:
            if issubclass(cls, pulumi.Resource):
                assert _types.resource_types(cls), cls
            elif _types.is_input_type(cls):
                assert _types.input_type_types(cls), cls
            elif _types.is_output_type(cls):
                assert _types.output_type_types(cls), cls
    return len(files)


def is_declared_in(module, value):
    return isinstance(value, type) and value.__module__ == module.__name__


def import_all(sdk):
    """Loads each group in a process of its own, so that a large package takes little memory."""
    sys.path.insert(0, str(sdk))
    sys.dont_write_bytecode = True
    load(sorted(sdk.glob("*/*.py")), sdk)
    groups = [(sorted(init.parent.rglob("*.py")), sdk) for init in sorted(sdk.glob("*/*/__init__.py"))]
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        print(f"{sum(pool.starmap(load, groups, chunksize=1))} modules of {len(groups)} groups import")


def checker(name, folder):
    """The command that checks everything in the folder that it is run in."""
    if name == "mypy":
        return [sys.executable, "-m", "mypy", "--config-file", SETTINGS.resolve(), folder]
    return [os.environ["PYRIGHT"], "--warnings", "--pythonpath", sys.executable, folder]


if __name__ == "__main__":
    task, sdk = sys.argv[1], Path(sys.argv[2])
    sys.exit(import_all(sdk) if task == "import" else subprocess.run(checker(task, sdk), cwd=sdk).returncode)

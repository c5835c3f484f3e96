# {{mark}}
"""Makes a package load each of its exports when a program first asks for it."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import Any


def export(
    package: str,
    modules: Sequence[str] = (),
    classes: Mapping[str, str] | None = None,
    prefixes: Mapping[str, str] | None = None,
) -> None:
    """Gives a package its exports.

    `modules` are exported themselves. `classes` has the module of each class. `prefixes` has modules whose `__all__`
    is exported, each with the text that its names start with.
    """
    module = sys.modules[package]
    vars(module).update(_modules=modules, _classes=classes or {}, _prefixes=prefixes or {})
    module.__class__ = _Package


class _Package(ModuleType):
    _modules: Sequence[str]
    _classes: Mapping[str, str]
    _prefixes: Mapping[str, str]

    def __getattr__(self, name: str) -> Any:
        value = vars(self)[name] = self._find(name)
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        # Importing the module `Foo` binds it here, where it would hide the class `Foo`.
        if not (isinstance(value, ModuleType) and name in self._classes):
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self.__all__})

    def _find(self, name: str) -> Any:
        if name in self._classes:
            return getattr(self._load(self._classes[name]), name)
        if name in self._modules:
            return self._load(name)
        if name == "__all__":
            types = (each for module in self._prefixes for each in self._load(module).__all__)
            return [*self._modules, *self._classes, *types]
        # One Kind's name may start with another's, and then the longer is the likelier owner.
        owners = [module for module, prefix in self._prefixes.items() if name.startswith(prefix)]
        for module in map(self._load, sorted(owners, key=lambda owner: -len(self._prefixes[owner]))):
            if name in module.__all__:
                vars(self).update((each, getattr(module, each)) for each in module.__all__ if each not in vars(self))
                return getattr(module, name)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def _load(self, module: str) -> ModuleType:
        return importlib.import_module(f"{self.__name__}.{module}")

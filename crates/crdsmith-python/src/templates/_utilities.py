# {{mark}}
"""What the resources and types of this package share."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import pulumi
from pulumi_kubernetes import _utilities as _kubernetes
from typing_extensions import dataclass_transform

_T = TypeVar("_T")

_PINNED_VERSION: str = "{{provider}}"

OutputDict = dict[str, Any]


class _EmptyKey(str):
    """An empty string that Pulumi does not take for a missing one."""

    def __bool__(self) -> bool:
        return True


EMPTY_KEY: str = _EmptyKey()


def get_version() -> str:
    """The version of the Kubernetes provider that resources ask for."""
    installed: Callable[[], str] = _kubernetes.get_version
    return _PINNED_VERSION or installed()


@dataclass_transform(kw_only_default=True, field_specifiers=(pulumi.property,))
def input_type(cls: type[_T]) -> type[_T]:
    """`pulumi.input_type`, declared so that type checkers see the constructor that it makes."""
    return _name_constructor(pulumi.input_type(cls))


@dataclass_transform(kw_only_default=True, field_specifiers=(pulumi.property,))
def output_type(cls: type[_T]) -> type[_T]:
    """`pulumi.output_type`, declared so that type checkers see the constructor that it makes."""
    return _name_constructor(pulumi.output_type(cls))


def _name_constructor(cls: type[_T]) -> type[_T]:
    """Makes the error for a misspelt keyword say which class refused it."""
    vars(cls)["__init__"].__qualname__ = f"{cls.__qualname__}.__init__"
    return cls


def output(resource: pulumi.Resource, name: str) -> pulumi.Output[Any]:
    """One of a resource's outputs."""
    found: pulumi.Output[Any] = pulumi.get(resource, name)
    return found


def _require_patch_support(token: str, opts: pulumi.ResourceOptions) -> None:
    """Refuses a provider before 4.16, which deletes the whole object when the Patch of a custom Kind is deleted."""
    provider = opts.provider or (opts.parent and opts.parent.get_provider(token))
    # Pulumi has no public way to ask a provider for its version.
    for version in (opts.version or get_version(), getattr(provider, "_version", None)):
        numbers = re.match(r"v?(\d+)\.(\d+)", version or "")
        if numbers and (int(numbers[1]), int(numbers[2])) < (4, 16):
            raise ValueError(
                f"Kubernetes provider {version} deletes the whole object when this Patch is deleted. "
                "Use provider 4.16.0 or later, and deploy with it before removing a Patch."
            )


class Definition(NamedTuple):
    """What a resource class knows of its Kind."""

    api_version: str
    kind: str
    args: type
    members: Sequence[str]
    """The Python names of all root properties."""
    secrets: Sequence[str] = ()
    aliases: Sequence[str] = ()
    """The types that the resource may have had before."""
    is_custom_patch: bool = False

    def prepare(self, positional: Sequence[Any], keywords: dict[str, Any]) -> tuple[Any, pulumi.ResourceOptions]:
        """The properties and options to register a resource with, from either form of its constructor."""
        args, opts = self._split(list(positional), keywords)
        # Pulumi translates keys by the class of the properties, and fills in only the outputs that are among them.
        props: Any = object.__new__(self.args)
        vars(props).update(dict.fromkeys(self.members))
        if opts.id is None and opts.urn is None:
            if self.is_custom_patch:
                _require_patch_support(f"kubernetes:{self.api_version}:{self.kind}Patch", opts)
            vars(props).update(self._inputs(args, keywords))

        defaults = pulumi.ResourceOptions(version=get_version())
        added = pulumi.ResourceOptions(
            aliases=[pulumi.Alias(type_=alias) for alias in self.aliases] or None,
            additional_secret_outputs=list(self.secrets) or None,
        )
        return props, pulumi.ResourceOptions.merge(pulumi.ResourceOptions.merge(defaults, opts), added)

    def _split(self, positional: list[Any], keywords: dict[str, Any]) -> tuple[Any, pulumi.ResourceOptions]:
        """Takes the arguments object and the options, and leaves only properties in `keywords`."""
        args = None
        if len(positional) > 1 or (positional and isinstance(positional[0], (self.args, type(None)))):
            args = positional.pop(0)
        elif isinstance(keywords.get("args"), (self.args, type(None))):  # A root property may be called `args` too.
            args = keywords.pop("args", None)
        if "opts" in keywords:
            positional.append(keywords.pop("opts"))
        opts = positional.pop() if positional else None
        valid = isinstance(args, (self.args, type(None))) and isinstance(opts, (pulumi.ResourceOptions, type(None)))
        if positional or not valid or (args is not None and keywords):
            raise TypeError(f"{self.kind} takes ResourceOptions, and either {self.args.__name__} or keywords")
        return args, opts or pulumi.ResourceOptions()

    def _inputs(self, args: Any, keywords: dict[str, Any]) -> dict[str, Any]:
        if args is None:
            renamed = {"opts_": "opts", "resource_name_": "resource_name"}
            args = self.args(**{renamed.get(name, name): value for name, value in keywords.items()})
        inputs = {**vars(args), "api_version": self.api_version, "kind": self.kind}
        for name in inputs.keys() - {*self.members, "id", "urn"}:
            # Pulumi stores an output under each property's name, on the resource itself.
            if hasattr(pulumi.CustomResource, name) or name in pulumi.Resource.__annotations__:
                raise TypeError(f"{self.kind} cannot send the root property {name!r}, which Pulumi keeps for itself")
        for name in self.secrets:
            if inputs.get(name) is not None:
                inputs[name] = pulumi.Output.secret(inputs[name])
        return inputs

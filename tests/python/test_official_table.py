"""The tables from which crdsmith learns the official SDK's names, against the SDK that these tests install."""

import importlib
import inspect
import re
from pathlib import Path

import pulumi
import pulumi_kubernetes

from support import ROOT


def listed_types():
    lines = (ROOT / "crates/crdsmith-emit/src/official.txt").read_text().splitlines()
    rows = [line.removeprefix("+").split() for line in lines if not line.startswith("#")]
    return {
        (module, version, name)
        for module, versions, names in rows
        for version in versions.split(",")
        for name in names.split(",")
    }


def official_types():
    found = set()
    for file in Path(pulumi_kubernetes.__file__).parent.glob("*/v*/*.py"):
        if file.stem != "_enums":
            for name in re.findall(r"^class (\w+?)(?:Init)?(?:Args)?(?:Dict)?[(:]", file.read_text("utf-8"), re.M):
                found.add((file.parent.parent.name, file.parent.name, name))
    return found


def test_lists_every_type_of_the_official_sdk():
    listed = listed_types()
    twins = {(module, version, name + "Patch") for module, version, name in listed}
    official = official_types()
    assert ("scheduling", "v1alpha1", "PodGroup") in official
    assert sorted(official - listed - twins) == []


def test_every_type_that_convert_uses_is_in_the_official_sdk():
    lines = (ROOT / "crates/crdsmith-program/src/official.txt").read_text().splitlines()
    for full_name, role, *fields in (line.split() for line in lines if not line.startswith("#")):
        module, version, name = re.split("[/.]", full_name)
        package = importlib.import_module(f"pulumi_kubernetes.{module}.{version}")
        assert role == "type" or issubclass(getattr(package, name), pulumi.CustomResource)
        args = getattr(package, f"{name}Args")
        members = {member: getter.fget for member, getter in vars(args).items() if isinstance(getter, property)}
        keys = {member: getter._pulumi_name for member, getter in members.items()}
        keys = {member: key if isinstance(key, str) else member for member, key in keys.items()}
        assert {field.split(":")[0].rstrip("!") for field in fields} <= set(keys.values()), full_name
        required = {
            keys[member] for member in members if inspect.signature(args).parameters[member].default is not None
        }
        assert required <= {field.split("!")[0] for field in fields if "!" in field}, full_name

"""The table from which C# and Java learn the official SDK's names, against the SDK that these tests install."""

import re
from pathlib import Path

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

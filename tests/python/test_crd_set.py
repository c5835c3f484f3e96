"""The component that `--with-crds` adds, under Pulumi's runtime."""

import importlib
import json
import subprocess
import sys

import pulumi

from support import INSTALLED, run

CRDS = {f"crds-{crd['metadata']['name']}": crd for crd in json.loads(INSTALLED.read_text("utf-8"))["items"]}


def sdk():
    return importlib.import_module("pulumi_installed")


def test_each_crd_is_a_retained_resource_that_others_can_depend_on():
    engine, _ = run(lambda: sdk().tools.v1.Saw("saw", opts=pulumi.ResourceOptions(depends_on=[sdk().CrdSet("crds")])))
    for name, crd in CRDS.items():
        request = engine.requests[name]
        assert request.type == "kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition"
        assert (engine.sent(name), request.retainOnDelete, request.version) == (crd, True, "4.30.0")
    assert {urn.split("::")[-1] for urn in engine.requests["saw"].dependencies} >= CRDS.keys()


def test_allow_delete_retains_nothing():
    engine, _ = run(lambda: sdk().CrdSet("crds", allow_delete=True))
    assert [engine.requests[name].retainOnDelete for name in CRDS] == [False, False]


def test_a_program_without_the_component_loads_no_crd(site):
    program = "import sys, pulumi_installed as sdk; sdk.crdset_.v1.Hammer; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], cwd=site, check=True, capture_output=True, text=True)
    assert "pulumi_installed.crdset_.v1" in loaded.stdout
    assert "._crds" not in loaded.stdout

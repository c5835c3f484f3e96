"""What a package loads, exports and installs."""

import email
import json
import subprocess
import sys
import zipfile

import pulumi_kubernetes
import pytest

from corpus import load
from support import FIXTURES, ORDERS, WIDGETS, generate


def python(folder, program):
    """What a program prints in a new interpreter."""
    result = subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


@pytest.mark.parametrize("name", [fixture.name.split(".")[0].replace("-", "_") for fixture in FIXTURES])
def test_every_module_imports_and_its_annotations_resolve(name, site):
    assert load(sorted((site / f"pulumi_{name}").rglob("*.py")), site) > 10


def test_a_program_loads_only_the_kinds_that_it_uses(site):
    program = """
import sys, pulumi_names
v1 = pulumi_names.shop.v1
v1.CartOrder, v1.CartOrderSpecBuyerArgs, v1.outputs.CartOrderSpec
print(*(name.removeprefix("pulumi_names.") for name in sys.modules if name.startswith("pulumi_names.")))
"""
    loaded = {name.rsplit("_", 1)[0] if "_shared_" in name else name for name in python(site, program)}
    sides = {f"shop.v1.{side}{rest}" for side in ("_inputs", "outputs") for rest in ("", "._cart_order", "._shared")}
    assert loaded == {"_lazy", "_utilities", "shop", "shop.v1", "shop.v1.CartOrder", *sides}


def test_imports_of_crd2pulumis_files_work_in_any_order(site):
    program = """
from pulumi_widgets.factory.v1.Widget import Widget as from_file
from pulumi_widgets.factory.v1._inputs import *
from pulumi_widgets.factory.v1.outputs import WidgetStatus
from pulumi_widgets.factory.v1 import Widget, WidgetSpecArgs as from_version
print(Widget is from_file, WidgetSpecArgs is from_version, WidgetStatus.__name__)
"""
    assert python(site, program) == ["True", "True", "WidgetStatus"]


def test_names_are_listed_and_a_missing_one_is_an_attribute_error():
    from pulumi_widgets.factory import v1beta1

    assert {"Widget", "WidgetListArgs", "WidgetSpecPartsPatchArgsDict", "outputs"} <= set(dir(v1beta1))
    assert not hasattr(v1beta1, "WidgetSpekArgs")
    assert "Deprecated: " in v1beta1.Widget.__doc__
    assert "Deprecated: " in v1beta1.WidgetPatch.get.__doc__
    assert "Deprecated: " not in v1beta1.Widget.get.__doc__


def test_a_shape_is_declared_once_unless_sharing_is_off():
    from pulumi_names.shop import v1 as shop
    from pulumi_pinned.factory import v1 as unshared
    from pulumi_widgets.factory import v1

    assert v1.WidgetSpecSecretRefArgs is v1.WidgetSpecConfigRefArgs is v1.WidgetSpecConfigRefPatchArgs
    assert shop.outputs.CartSpecOwner is shop.outputs.CartOrderSpecBuyer
    assert unshared.WidgetSpecSecretRefArgs is not unshared.WidgetSpecConfigRefArgs


def test_text_from_a_crd_stays_text():
    from pulumi_hostile.types.v1 import Object
    from pulumi_names.lambda_.v1 import Mapping

    assert Mapping.__doc__ == 'Ends with a "quote"'
    assert Object.__doc__.startswith('*/ throw 1; /* """ \\u000a\n')


def test_the_provider_and_metadata_are_the_official_ones():
    import pulumi_widgets

    assert pulumi_widgets.Provider is pulumi_kubernetes.Provider
    assert pulumi_widgets.meta.v1.ObjectMetaArgs is pulumi_kubernetes.meta.v1.ObjectMetaArgs
    assert pulumi_widgets.meta.v1.outputs.ObjectMeta is pulumi_kubernetes.meta.v1.outputs.ObjectMeta


def test_a_package_asks_for_no_plugin_but_kubernetes(site):
    def plugin(name):
        return {
            key: value
            for key, value in json.loads((site / name / "pulumi-plugin.json").read_text()).items()
            if key != "//"
        }

    assert plugin("pulumi_widgets") == {"resource": False}
    assert plugin("pulumi_pinned") == {"resource": True, "name": "kubernetes", "version": "4.30.0"}


def test_a_wheel_has_every_file_and_works_installed(tmp_path):
    options = ["--pythonPackagePrefix", "acme-corp", "--pythonName", "my-crds", "--version", "v1.2.3-rc.1"]
    project = generate(tmp_path / "project", *options, WIDGETS)
    files = {path.relative_to(project).as_posix() for path in project.glob("acme_corp_my_crds/**/*") if path.is_file()}
    python(project, "from setuptools import build_meta; build_meta.build_wheel('dist')")

    with zipfile.ZipFile(project / "dist/acme_corp_my_crds-1.2.3rc1-py3-none-any.whl") as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == files
        metadata = email.message_from_bytes(wheel.read("acme_corp_my_crds-1.2.3rc1.dist-info/METADATA"))
        wheel.extractall(tmp_path / "installed")
    # Earlier versions of pulumi drop the keys of an output that start with two underscores.
    assert "pulumi<4,>=3.235.0" in metadata.get_all("Requires-Dist")
    assert "pulumi-kubernetes<5,>=4.23.0" in metadata.get_all("Requires-Dist")
    program = "import acme_corp_my_crds as crds; print(crds.factory.v1.Widget.pulumi_type)"
    assert python(tmp_path / "installed", program) == ["kubernetes:factory.example.com/v1:Widget"]


def test_a_second_wheel_has_no_kind_that_is_gone(tmp_path):
    project = tmp_path / "project"
    for crd in (WIDGETS, ORDERS):
        generate(project, crd)
        python(project, "from setuptools import build_meta; build_meta.build_wheel('dist')")

    (built,) = project.glob("dist/*.whl")
    with zipfile.ZipFile(built) as wheel:
        modules = {name.rsplit("/", 1)[-1] for name in wheel.namelist()}
    assert "Order.py" in modules
    assert "Widget.py" not in modules

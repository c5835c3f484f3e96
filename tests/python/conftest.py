import shutil
import sys

import pytest

from support import FIXTURES, INSTALLED, ORDERS, ROOT, WIDGETS, generate


@pytest.fixture(scope="session", autouse=True)
def site(tmp_path_factory):
    """A folder on the import path with a package `pulumi_<name>` for each fixture, and more for some options."""
    projects, site = tmp_path_factory.mktemp("projects"), tmp_path_factory.mktemp("site")
    packages = {fixture.name.split(".")[0]: [fixture] for fixture in FIXTURES}
    packages["crds"] = [WIDGETS]
    options = ["--no-share", "--no-list", "--provider-version", "4.30.0", "--alias-package", "older"]
    packages["pinned"] = [WIDGETS, *options]
    packages["cluster"] = [ROOT / "fixtures/cluster.openapi.yaml"]
    packages["installed"] = [INSTALLED, "--with-crds", "--no-patch", "--no-list", "--provider-version", "4.30.0"]
    packages["strict"] = [ORDERS, "--strict"]
    cases = [ROOT / "fixtures/cases/*.crd.yaml", ROOT / "fixtures/hostile.crd.yaml"]
    packages["strict_cases"] = [*cases, "--strict", "--no-patch", "--no-list"]
    for name, arguments in packages.items():
        (package,) = generate(projects / name, "--pythonName", name, *arguments).glob("pulumi_*")
        shutil.move(package, site)
    sys.path.insert(0, str(site))
    return site

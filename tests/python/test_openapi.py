"""An SDK of an OpenAPI document, under Pulumi's runtime."""

import importlib

from support import run


def module(name):
    return importlib.import_module(f"pulumi_cluster.{name}.v1")


def test_keys_are_translated_in_the_types_of_other_groups():
    apps, core = module("apps"), module("core")
    spec = apps.DeploymentSpecArgs(
        template={"containers": [{"name": "web", "image_pull_policy": "Never"}]},
        hooks={"pre_start": core.ContainerArgs(name="hook", image_pull_policy="Always")},
        selector={"match_labels": {"app_name": "web"}},
    )
    engine, policy = run(lambda: apps.Deployment("it", spec=spec).spec.template.containers[0].image_pull_policy)
    assert policy == "Never"
    assert engine.sent("it")["spec"] == {
        "template": {"containers": [{"name": "web", "imagePullPolicy": "Never"}]},
        "hooks": {"pre_start": {"name": "hook", "imagePullPolicy": "Always"}},
        "selector": {"matchLabels": {"app_name": "web"}},
    }


def test_a_type_holds_itself():
    engine, name = run(lambda: module("rules").Rule("it", spec={"not_": {"field_name": "x"}}).spec.not_.field_name)
    assert (name, engine.sent("it")["spec"]) == ("x", {"not": {"fieldName": "x"}})

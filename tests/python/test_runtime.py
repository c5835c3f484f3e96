"""What resources send and receive under Pulumi's runtime."""

import importlib
import importlib.metadata

import pulumi
import pulumi_kubernetes
import pytest
from pulumi.runtime import rpc

from support import program_in_docs, run

WIDGET = {"apiVersion": "factory.example.com/v1", "kind": "Widget"}
STATUS = {"status": {"ready": True, "serialNumber": "S1"}}


@pytest.fixture
def v1():
    return importlib.import_module("pulumi_widgets.factory.v1")


@pytest.fixture
def awkward():
    return importlib.import_module("pulumi_names.lambda_.v1")


def secret(value):
    return {rpc._special_sig_key: rpc._special_secret_sig, "value": value}


def test_classes_and_dicts_send_the_same_object(v1):
    def program():
        spec = v1.WidgetSpecArgs(size=2, parts=[v1.WidgetSpecPartsArgs(part_number="p")])
        spec.secret_ref = v1.WidgetSpecSecretRefArgs(name="s")
        v1.Widget("classes", spec=spec)
        v1.Widget("args", v1.WidgetInitArgs(spec=spec, kind="Ignored"), pulumi.ResourceOptions())
        v1.Widget("args-by-name", args=v1.WidgetInitArgs(spec=spec))
        v1.Widget("dicts", spec={"size": 2, "parts": [{"part_number": "p"}], "secret_ref": {"name": "s"}})
        v1.Widget("wire-keys", spec={"size": 2, "parts": [{"partNumber": "p"}], "secretRef": {"name": "s"}})

    engine, _ = run(program)
    for name in ("classes", "args", "args-by-name", "dicts", "wire-keys"):
        assert engine.requests[name].type == "kubernetes:factory.example.com/v1:Widget"
        spec = {"size": 2, "parts": [{"partNumber": "p"}], "secretRef": {"name": "s"}}
        assert engine.sent(name) == {**WIDGET, "spec": spec}


def test_outputs_are_typed_dicts_with_snake_case_attributes(v1):
    def program():
        widget = v1.Widget("a", metadata={"generate_name": "a-"}, spec={"size": 2, "parts": [{"part_number": "p"}]})
        # `Output.all` would copy the spec into a plain dict.
        others = pulumi.Output.all(widget.metadata.generate_name, widget.status.serial_number)
        return others.apply(lambda others: widget.spec.apply(lambda spec: (*others, spec)))

    _, (name, serial_number, spec) = run(program, STATUS)
    assert (name, serial_number, spec.colour) == ("a-", "S1", None)
    assert type(spec) is v1.outputs.WidgetSpec
    assert type(spec.size) is int
    assert spec.parts[0].part_number == spec["parts"][0]["part_number"] == "p"


def test_keys_of_a_map_are_never_renamed(awkward):
    free = {"max_count": {"by_name": 1, "byName": 2}}
    by_name = {"max_count": {"max_count": 1}, "maxCount": {"max_count": 2}}
    engine, spec = run(lambda: awkward.Mapping("a", spec={"by_name": by_name, "values": free}).spec)
    sent = {"byName": {"max_count": {"maxCount": 1}, "maxCount": {"maxCount": 2}}, "values": free}
    assert engine.sent("a")["spec"] == sent
    assert {key: value.max_count for key, value in spec.by_name.items()} == {"max_count": 1, "maxCount": 2}
    assert spec.values == free


def test_null_travels_in_a_dict_and_means_unset_in_a_class(awkward):
    def program():
        awkward.Mapping("dict", spec={"cleared": None})
        awkward.Mapping("class", spec=awkward.MappingSpecArgs(cleared=None))

    engine, _ = run(program)
    assert (engine.sent("dict")["spec"], engine.sent("class")["spec"]) == ({"cleared": None}, {})


def test_a_patch_sends_the_kind_under_its_own_type(v1):
    engine, ready = run(lambda: v1.WidgetPatch("a", metadata={"name": "w"}, spec={"size": 3}).status.ready, STATUS)
    assert engine.requests["a"].type == "kubernetes:factory.example.com/v1:WidgetPatch"
    assert engine.sent("a") == {**WIDGET, "metadata": {"name": "w"}, "spec": {"size": 3}}
    assert ready is True


@pytest.mark.parametrize("version", ["3.30.2", "4.9.0", "v4.15.0"])
def test_a_patch_refuses_a_provider_that_would_delete_the_whole_object(v1, version):
    def program():
        provider = pulumi_kubernetes.Provider("old", opts=pulumi.ResourceOptions(version=version))
        parent = pulumi.ComponentResource("test:index:Parent", "p", opts=pulumi.ResourceOptions(providers=[provider]))
        for options in ({"version": version}, {"provider": provider}, {"parent": parent}):
            with pytest.raises(ValueError, match=f"provider {version} deletes the whole object"):
                v1.WidgetPatch("refused", pulumi.ResourceOptions(**options))
        v1.Widget("kind", pulumi.ResourceOptions(version=version))
        v1.WidgetPatch("patch", pulumi.ResourceOptions(version="4.16.0"))

    engine, _ = run(program)
    assert engine.requests.keys() & {"refused", "kind", "patch"} == {"kind", "patch"}


def test_status_is_sent_without_a_subresource():
    from pulumi_widgets.factory.v1beta1 import Widget

    engine, serial_number = run(lambda: Widget("a", status={"serial_number": "S1"}).status.serial_number)
    assert (engine.sent("a")["status"], serial_number) == ({"serialNumber": "S1"}, "S1")


def test_keys_that_start_with_two_underscores_come_back(v1):
    _, spec = run(lambda: v1.Widget("a", spec={"labels": {"__address__": "b"}}).spec)
    assert spec.labels == {"__address__": "b"}


def test_a_list_sends_its_items_and_needs_them(v1):
    items = [v1.WidgetArgs(status=v1.WidgetStatusArgs(serial_number="S1")), {"spec": {"secret_ref": {"name": "s"}}}]
    engine, serial_number = run(lambda: v1.WidgetList("a", items=items).items[0].status.serial_number)
    assert engine.requests["a"].type == "kubernetes:factory.example.com/v1:WidgetList"
    sent = [{"status": {"serialNumber": "S1"}}, {"spec": {"secretRef": {"name": "s"}}}]
    assert engine.sent("a") == {**WIDGET, "kind": "WidgetList", "items": sent}
    assert serial_number == "S1"
    with pytest.raises(TypeError, match="items"):
        v1.WidgetList("a")


def test_get_sends_only_the_id_and_has_every_output(v1):
    def program():
        widget = v1.Widget.get("a", pulumi.Output.from_input("default/w"))
        v1.WidgetList.get("list", "default/l")
        return pulumi.Output.all(widget.api_version, widget.spec.secret_ref.name, widget.status.serial_number)

    engine, values = run(program, {**WIDGET, **STATUS, "spec": {"secretRef": {"name": "s"}}})
    assert (engine.requests["a"].id, len(engine.requests["a"].properties)) == ("default/w", 0)
    assert engine.requests["list"].id == "default/l"
    assert values == ["factory.example.com/v1", "s", "S1"]


def test_aliases_of_other_versions_follow_the_programs_own(v1):
    from pulumi_pinned.factory.v1 import Widget

    options = pulumi.ResourceOptions(aliases=[pulumi.Alias(name="before")])
    engine, _ = run(lambda: [v1.Widget("a", options), v1.WidgetPatch("patch"), Widget("pinned")])

    def aliases(name):
        return [alias.spec.type or alias.spec.name for alias in engine.requests[name].aliases]

    assert aliases("a") == ["before", "kubernetes:factory.example.com/v1beta1:Widget"]
    assert aliases("patch") == ["kubernetes:factory.example.com/v1beta1:WidgetPatch"]
    assert aliases("pinned") == ["kubernetes:factory.example.com/v1beta1:Widget", "older:factory.example.com/v1:Widget"]
    assert len(options.aliases) == 1


def test_the_providers_version_is_the_installed_one_unless_pinned(v1):
    from pulumi_pinned.factory.v1 import Widget

    engine, _ = run(lambda: [v1.Widget("a"), Widget("b"), Widget("c", opts=pulumi.ResourceOptions(version="4.1.0"))])
    versions = [engine.requests[name].version for name in "abc"]
    assert versions == [importlib.metadata.version("pulumi-kubernetes"), "4.30.0", "4.1.0"]


def test_unknown_values_stay_unknown_in_a_preview(v1):
    def program():
        unknown = v1.Widget("first").status.serial_number
        v1.Widget("a", spec={"size": 1, "secret_ref": {"name": unknown}})
        v1.Widget("b", spec=unknown.apply(lambda name: v1.WidgetSpecArgs(colour=name)))

    engine, _ = run(program, preview=True)
    assert engine.sent("a")["spec"] == {"size": 1, "secretRef": {"name": rpc.UNKNOWN}}
    assert engine.sent("b")["spec"] == rpc.UNKNOWN
    assert [urn.split("::")[-1] for urn in engine.requests["a"].dependencies] == ["first"]


def test_secret_values_stay_secret_and_are_translated(v1):
    def program():
        widget = v1.Widget("a", spec={"parts": pulumi.Output.secret([{"part_number": "p"}])})
        return pulumi.Output.all(widget.spec.is_secret(), widget.kind.is_secret(), widget.spec.parts[0].part_number)

    engine, values = run(program)
    assert engine.sent("a")["spec"] == {"parts": secret([{"partNumber": "p"}])}
    assert values == [True, False, "p"]


def test_the_data_of_a_kind_called_secret_is_secret():
    from pulumi_hostile.con_.aux_ import Secret

    engine, _ = run(lambda: Secret("a", string_data={"key_name": "a"}))
    assert engine.sent("a")["stringData"] == secret({"key_name": "a"})
    assert "data" not in engine.sent("a")
    assert engine.requests["a"].additionalSecretOutputs == ["data", "stringData"]


def test_metadata_passes_between_two_packages_and_the_official_sdk(v1):
    from pulumi_crds.factory.v1 import Widget

    def program():
        metadata = pulumi_kubernetes.meta.v1.ObjectMetaArgs(generate_name="a-", labels={"part_of": "b"})
        first = v1.Widget("first", metadata=metadata)
        official = pulumi_kubernetes.coordination.v1.Lease("official", metadata=first.metadata)
        return Widget("second", metadata=official.metadata).metadata

    engine, metadata = run(program)
    for name in ("first", "official", "second"):
        assert engine.sent(name)["metadata"] == {"generateName": "a-", "labels": {"part_of": "b"}}
    assert type(metadata) is pulumi_kubernetes.meta.v1.outputs.ObjectMeta


def test_awkward_root_keys_travel_both_ways(awkward):
    keys = {"_type_": "$type", "_inputs_": "$inputs", "_": "", "api_version_": "api_version", "get_": "get"}
    keys |= {"opts": "opts", "opts__": "opts_", "pulumi_": "pulumi", "self": "self", "property": "property"}
    values = {name: name for name in keys}

    def program():
        awkward.Mapping("args", awkward.MappingInitArgs(**values, not_declared={"a_b": 1}))
        keywords = {"opts_" if name == "opts" else name: name for name in keys}
        resource = awkward.Mapping("keywords", **keywords, not_declared={"a_b": 1})
        return pulumi.Output.all(*(getattr(resource, name) for name in keys))

    engine, outputs = run(program)
    constants = {"apiVersion": "lambda.example.com/v1", "kind": "Mapping", "not_declared": {"a_b": 1}}
    assert engine.sent("args") == engine.sent("keywords") == {**constants, **{key: name for name, key in keys.items()}}
    assert outputs == list(keys)


def test_awkward_nested_keys_travel_both_ways():
    from pulumi_hostile.types.v1 import Object, ObjectSpecArgs

    keys = {"_xmx": "-Xmx", "_init__": "__init__", "_": "_", "a_b_c_d_e": 'a"b\\c`d,e', "items": "items", "str": "str"}
    keys |= {
        name: ""
        for name, member in vars(ObjectSpecArgs).items()
        if getattr(getattr(member, "fget", None), "_pulumi_name", None) == ""
    }
    values = {name: name for name in keys}
    engine, spec = run(lambda: [Object("class", spec=ObjectSpecArgs(**values)), Object("dict", spec=values)][1].spec)
    assert engine.sent("class")["spec"] == engine.sent("dict")["spec"] == {key: name for name, key in keys.items()}
    assert {name: getattr(spec, name) for name in keys} == values


def test_keys_with_one_spelling_stay_apart_and_deep_ones_are_translated(awkward):
    def nested(value):
        return [[[[[[[[value]]]]]]]]

    given = {"mirrorPercent": 1, "mirror_percent": 2, "optional": "a", "optional_": "b"}
    engine, spec = run(lambda: awkward.T("a", spec={**given, "nested": nested({"inner_most": "c"})}).spec)
    sent = {"mirrorPercent": 1, "mirror_percent": 2, "optional": "a", "Optional": "b"}
    assert engine.sent("a")["spec"] == {**sent, "nested": nested({"innerMost": "c"})}
    assert {name: getattr(spec, name) for name in given} == given


def test_root_keys_named_like_a_resources_own_are_sent():
    from pulumi_root_fields.rootfields.v1 import Connector

    engine, identity = run(lambda: Connector("a", id="i", urn="u", args=["x"], resource_name_="r").id)
    assert engine.sent("a").items() >= {"id": "i", "urn": "u", "resourceName": "r"}.items()
    assert (engine.sent("a")["args"], identity) == (["x"], "a")


def test_wrong_arguments_are_refused(v1, awkward):
    for message, attempt in [
        (r"WidgetInitArgs.*'spek'", lambda: v1.Widget("a", spek={})),
        (r"WidgetSpecArgs.*'sise'", lambda: v1.WidgetSpecArgs(sise=1)),
        ("either WidgetInitArgs or keywords", lambda: v1.Widget("a", v1.WidgetInitArgs(), spec={})),
        ("either WidgetInitArgs or keywords", lambda: v1.Widget("a", {"spec": {}})),
        ("'get_provider', which Pulumi keeps", lambda: awkward.Mapping("a", get_provider="b")),
        ("'_name', which Pulumi keeps", lambda: awkward.Mapping("a", _name="b")),
    ]:
        with pytest.raises(TypeError, match=message):
            attempt()


def test_the_program_in_the_docs_runs():
    def program():
        variables = {}
        exec(program_in_docs(), variables)
        return variables["serial_number"]

    engine, serial_number = run(program, STATUS)
    assert engine.sent("small")["spec"]["parts"] == [{"partNumber": "A-1", "count": 2}]
    assert engine.sent("large")["spec"] == {"size": 9, "secretRef": {"name": "small"}}
    assert engine.sent("recolour")["spec"] == {"colour": "blue"}
    assert serial_number == "S1"

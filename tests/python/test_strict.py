"""SDKs made with `--strict`, under Pulumi's runtime."""

import importlib

import pytest

from support import run

SPEC = {"item": "kite", "speed": "express"}


@pytest.fixture
def v1():
    return importlib.import_module("pulumi_strict.shop.v1")


def test_a_missing_required_property_is_refused(v1):
    with pytest.raises(TypeError, match="'item'"):
        v1.OrderSpecArgs(speed="express")

    def program():
        with pytest.raises(TypeError, match="'spec'"):
            v1.Order("it")

    engine, _ = run(program)
    assert "it" not in engine.requests


def test_reading_needs_no_property(v1):
    _, item = run(lambda: v1.Order.get("it", "default/old").spec.item, adds={"spec": SPEC})
    assert item == "kite"


def test_an_open_object_is_a_class_or_a_mapping(v1):
    mapping = {"name": "post", "retry_count": 2, "un_declared": {"inner_key": 1}}
    spec = v1.OrderSpecArgs(**SPEC, carrier=mapping, fallbacks=[v1.OrderSpecFallbacksArgs(name="air", retry_count=1)])
    engine, carrier = run(lambda: v1.Order("it", spec=spec).spec.carrier)
    assert carrier == {"name": "post", "retryCount": 2, "un_declared": {"inner_key": 1}}
    assert engine.sent("it")["spec"] == {**SPEC, "carrier": carrier, "fallbacks": [{"name": "air", "retryCount": 1}]}


def test_an_integer_of_an_enum_comes_back_as_one(v1):
    _, priority = run(lambda: v1.Order("it", spec={**SPEC, "priority": 2}).spec.priority)
    assert repr(priority) == "2"


@pytest.mark.parametrize("preview", [False, True])
def test_an_output_may_break_the_schema(v1, preview):
    _, status = run(lambda: v1.Order("it", spec=SPEC).status, {"status": {"history": ["Lost"]}}, preview)
    assert (status.phase, status.history) == (None, ["Lost"])

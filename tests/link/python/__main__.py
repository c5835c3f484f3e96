"""Creates one resource under mocks, and prints what was sent."""

from typing import Any

import pulumi
from pulumi_shop.factory.v1 import Widget, WidgetSpecArgs


class Cluster(pulumi.runtime.Mocks):
    def call(self, args: pulumi.runtime.MockCallArgs) -> tuple[dict[str, Any], None]:
        return {}, None

    def new_resource(self, args: pulumi.runtime.MockResourceArgs) -> tuple[str, dict[str, Any]]:
        print(args.typ, args.inputs["spec"]["colour"])
        return "id", args.inputs


def program() -> pulumi.Output[str]:
    return Widget("sample", spec=WidgetSpecArgs(colour="blue")).urn


pulumi.runtime.set_mocks(Cluster())
pulumi.runtime.test(program)()  # type: ignore[no-untyped-call]

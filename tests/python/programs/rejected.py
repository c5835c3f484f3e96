"""A type checker must find fault with each line marked `wrong`, and with no other."""

import pulumi_names
from pulumi_crds.factory import v1

v1.Widget("a", spec={"parts": [{"part_numbre": "a"}]})  # wrong
v1.Widget("a", spec={"parts": [{"count": "two"}]})  # wrong
v1.Widget("a", spec={"labels": {"key": 1}})  # wrong
v1.Widget("a", metadata={"nmae": "a"})  # wrong
v1.Widget("a", status={"ready": True})  # wrong
v1.WidgetPatch("a", spec={"secret_ref": {"nmae": "a"}})  # wrong
v1.WidgetSpecArgs(parts=[v1.WidgetSpecPartsArgs(part_numbre="a")])  # wrong
v1.WidgetSpecArgs(parts=[v1.WidgetSpecPartsArgs(count="two")])  # wrong
v1.WidgetSpecArgs(port=1.5)  # wrong
v1.WidgetSpecArgs().size = "two"  # wrong
v1.WidgetListArgs()  # wrong
v1.WidgetSpekArgs()  # wrong
v1.Widget("a").spec.apply(lambda spec: spec.sise)  # wrong
pulumi_names.lambda_.v1.Mapping("a", str=1)  # wrong
pulumi_names.lambda_.v1.Mapping("a", spec={"template": {"kind": "NoApiVersion"}})  # wrong

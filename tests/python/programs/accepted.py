"""What a type checker must accept."""

import pulumi
import pulumi_crds as crds
import pulumi_names
import pulumi_widgets
from pulumi_crds.factory.v1 import Widget, WidgetInitArgs, WidgetList, WidgetPatch, WidgetSpecArgs, outputs
from pulumi_crds.factory.v1._inputs import WidgetSpecConfigRefArgs, WidgetSpecPatchArgsDict
from pulumi_kubernetes.meta.v1 import ObjectMetaArgs
from pulumi_reserved_words.words.v1 import GlossarySpecArgs

metadata = ObjectMetaArgs(name="shared")
options = pulumi.ResourceOptions(provider=crds.Provider("cluster"))
spec = WidgetSpecArgs(size=1, port="http", config_ref=WidgetSpecConfigRefArgs(name=pulumi.Output.secret("a")))
spec.size = pulumi.Output.from_input(2)
widget = Widget("classes", WidgetInitArgs(metadata=metadata, spec=spec), options)
crds.factory.v1.Widget("dicts", metadata={"name": "a"}, spec={"parts": [{"part_number": widget.kind}]}, opts=options)
crds.factory.v1beta1.Widget("no-subresource", status={"serial_number": "S1"})
pulumi_widgets.factory.v1.Widget("other-package", metadata=metadata)

patch: WidgetSpecPatchArgsDict = {"labels": {"any key": "a"}}
WidgetPatch("patch", spec=patch)
WidgetList("list", items=[{"spec": {"size": 1}}])
size: pulumi.Output[int | None] = Widget.get("read", "default/a").spec.apply(lambda spec: spec.size)
status: pulumi.Output[outputs.WidgetStatus | None] = widget.status
name: pulumi.Output[str | None] = widget.metadata.apply(lambda metadata: metadata.name)

GlossarySpecArgs(self="a", int="b", class_="c")
pulumi_names.lambda_.v1.Mapping("open", self="a", str="b", anything=[1], spec={"optional_": "c"})
pulumi_names.lambda_.v1.MappingInitArgs(self="a", anything=[1])

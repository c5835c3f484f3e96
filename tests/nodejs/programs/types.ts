// Compiled beside an SDK of fixtures/widgets.crd.yaml, and never run.
import * as kubernetes from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
import * as crds from "./sdk";
import { ObjectMeta } from "./sdk/meta/v1";
import * as inputs from "./sdk/types/input";

const { Widget } = crds.factory.v1;
import shorthand = crds.types.input.factory.v1;

export function accepted(map: kubernetes.core.v1.ConfigMap, maybe: pulumi.Output<string | undefined>, metadata: ObjectMeta) {
    const spec: inputs.factory.v1.WidgetSpec = { size: 1, colour: maybe, port: "http" };
    const twin: shorthand.WidgetSpecPatch = spec;
    const widget = new Widget("a", { metadata: map.metadata, spec: twin }, { provider: new crds.Provider("p") });
    new kubernetes.core.v1.ConfigMap("b", { metadata: widget.metadata });
    new Widget("c", { metadata, spec: widget.spec });
    new crds.factory.v1beta1.Widget("d", { status: { ready: true } });
    const name: pulumi.Output<string> = widget.metadata.name;
    const status: pulumi.Output<crds.types.output.factory.v1.WidgetStatus> = widget.status;
    return { name, status };
}

export function refused() {
    // @ts-expect-error: a misspelt nested key
    new Widget("a", { spec: { parts: [{ partNumbre: "x" }] } });
    // @ts-expect-error: a value of the wrong type
    new Widget("b", { spec: { size: "large" } });
    // @ts-expect-error: null where the schema is not nullable
    new Widget("c", { spec: { colour: null } });
    // @ts-expect-error: the cluster sets a status that has a subresource
    new Widget("d", { status: {} });
}

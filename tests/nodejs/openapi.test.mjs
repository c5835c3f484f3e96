// An SDK of an OpenAPI document.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import pulumi from "@pulumi/pulumi";
import { FORMS, compile, deploy, fixture, generate, require, resolved, sourcesIn, workspace } from "./support.mjs";

const PROGRAM = `
import { apps, rules, types } from "./sources";

const web: types.input.core.v1.Container = { name: "web", limits: { cpu: "1" } };
export const made = () => [
    new apps.v1.Deployment("a", { spec: { maxSurge: 1, template: { containers: [web] } } }).spec.template.containers,
    new apps.v1.DeploymentPatch("b", { spec: { sidecars: [{}], selector: { matchLabels: { a: "b" } } } }),
    new rules.v1.Rule("c", { spec: { not: { anyOf: [{ not: { fieldName: "x" } }] } } }),
    // @ts-expect-error: a container needs its name.
    new apps.v1.Deployment("d", { spec: { template: { containers: [{}] } } }),
];
`;

const folder = workspace();
for (const [form, flags] of Object.entries(FORMS)) generate(path.join(folder, form), ...flags, fixture("cluster.openapi.yaml"));
fs.writeFileSync(path.join(folder, "program.ts"), PROGRAM);

test("types are checked across groups", () => {
    assert.deepEqual(compile(sourcesIn(folder)), []);
});

for (const form of Object.keys(FORMS)) {
    const sdk = () => require(path.join(folder, form));

    test(`${form}: a Secret is of the core group, and its data is secret`, async () => {
        const { resource, sent } = await deploy(() => new (sdk().core.v1.Secret)("it", { stringData: { a: "b" } }));
        assert.deepEqual([sent.type, sent.inputs.apiVersion], ["kubernetes:core/v1:Secret", "v1"]);
        assert.deepEqual(await resolved(resource.stringData), { a: "b" });
        assert.ok(await pulumi.isSecret(resource.stringData));
    });

    test(`${form}: a Kind that moved between groups is an alias`, async () => {
        const { options } = await deploy((spy) => new (sdk().networking.v1.Ingress)("it", {}, spy));
        assert.deepEqual(options.aliases, [{ type: "kubernetes:extensions/v1beta1:Ingress" }]);
    });
}

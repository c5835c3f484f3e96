// The component that `--with-crds` adds.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import pulumi from "@pulumi/pulumi";
import { FORMS, compile, fixture, generate, require, resolved, sourcesIn, workspace } from "./support.mjs";

const CRD_TYPE = "kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition";
const { items } = JSON.parse(fs.readFileSync(fixture("installed.json"), "utf8"));

const folder = workspace();
for (const [form, flags] of Object.entries(FORMS)) {
    generate(path.join(folder, form), ...flags, "--with-crds", "--provider-version=4.30.0", fixture("installed.json"));
    const program = `
        import type { ComponentResourceOptions as Options } from "@pulumi/pulumi";
        import { CrdSet, crdset_, tools } from "./${form}";
        export const saw = (spy: Options) => new tools.v1.Saw("saw", {}, { dependsOn: [new CrdSet("crds", {}, spy)] });
        export const hammer = () => new crdset_.v1.Hammer("hammer");
        export const deletable = (spy: Options) => new CrdSet("crds", { allowDelete: true }, spy);
    `;
    fs.writeFileSync(path.join(folder, `${form}-program.ts`), program);
}

/** Runs a program under Pulumi's mocks. Gives what each resource sent, with its options, in the order of creation. */
async function created(program) {
    const [resources, options] = [[], new Map()];
    const newResource = async ({ type, name, inputs }) => {
        // A resource that did not wait for the CRDs would come before them.
        if (type === CRD_TYPE) await new Promise((resolve) => setTimeout(resolve, 50));
        resources.push({ type, name, inputs, options: options.get(name) });
        return { id: name, state: inputs };
    };
    await pulumi.runtime.setMocks({ call: () => ({}), newResource });
    await resolved(program({ transformations: [({ name, opts }) => void options.set(name, opts)] }).urn);
    return resources;
}

test("programs with the component compile", () => {
    assert.deepEqual(compile(sourcesIn(folder)), []);
});

for (const form of Object.keys(FORMS)) {
    const program = () => require(path.join(folder, `${form}-program.js`));

    test(`${form}: a program without the component loads no CRD`, async () => {
        await created(program().hammer);
        assert.deepEqual(Object.keys(require.cache).filter((file) => file.includes(form) && file.includes("_crds")), []);
    });

    test(`${form}: each CRD is a retained resource, created before what depends on the component`, async () => {
        const resources = await created(program().saw);
        assert.deepEqual(resources.map(({ name }) => name), ["crds", ...items.map((crd) => `crds-${crd.metadata.name}`), "saw"]);
        const crds = resources.filter(({ type }) => type === CRD_TYPE);
        assert.deepEqual(crds.map(({ inputs }) => inputs), items);
        assert.ok(crds.every(({ options }) => options.retainOnDelete && options.version === "4.30.0"));
    });

    test(`${form}: allowDelete retains nothing`, async () => {
        const resources = await created((spy) => new pulumi.CustomResource("a:b:C", "last", {}, { dependsOn: program().deletable(spy) }));
        const crds = resources.filter(({ type }) => type === CRD_TYPE);
        assert.deepEqual(crds.map(({ options }) => options.retainOnDelete), [false, false]);
    });
}

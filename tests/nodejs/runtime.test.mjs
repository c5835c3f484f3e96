// What resources do beyond carrying an object, and what their types accept and refuse.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import pulumi from "@pulumi/pulumi";
import { FORMS, compile, deploy, fixture, generate, require, resolved, root, sourcesIn, workspace } from "./support.mjs";

const folder = workspace();
const TOKEN = "kubernetes:factory.example.com/v1:Widget";
const documented = fs.readFileSync(path.join(root, "docs/nodejs.md"), "utf8").match(/```typescript\n(.*?)```/s)[1];

for (const [form, flags] of Object.entries(FORMS)) {
    const sdk = (name, ...more) => generate(path.join(folder, form, name), fixture("widgets.crd.yaml"), ...flags, ...more);
    sdk("sdk", "--nodejsName", form);
    sdk("pinned", "--provider-version", "v4.23.0", "--alias-package", "factory", "--nodejsName", "kubernetes");
    sdk("old", "--provider-version", "4.15.0", "--no-list");
    fs.writeFileSync(path.join(folder, form, "documented.ts"), documented);
    fs.copyFileSync(path.join(root, "tests/nodejs/programs/types.ts"), path.join(folder, form, "types.ts"));
}

test("right programs compile, and wrong ones do not", () => {
    assert.deepEqual(compile(sourcesIn(folder)), []);
});

for (const form of Object.keys(FORMS)) {
    const load = (name) => require(path.join(folder, form, name));
    const v1 = () => load("sdk").factory.v1;

    test(`${form}: only the classes in use are loaded, and no file of types`, () => {
        const loaded = () => Object.keys(require.cache).filter((file) => file.startsWith(path.join(folder, form, "sdk")));
        assert.ok(v1().Widget);
        assert.deepEqual(loaded().filter((file) => /widget|types|provider/.test(file)).map((it) => path.basename(it)), ["widget.js"]);
    });

    test(`${form}: an alias of a namespace of types finds it at run time`, () => {
        assert.equal(typeof load("sdk").types.input.factory.v1, "object");
    });

    test(`${form}: outputs arrive, status is never sent, and apiVersion and kind are fixed`, async () => {
        const args = { apiVersion: "x", kind: "y", spec: { size: pulumi.output(2) }, status: { ready: false } };
        const { resource, sent } = await deploy(() => new (v1().Widget)("it", args), { status: { ready: true } });
        assert.deepEqual(sent.inputs, { apiVersion: "factory.example.com/v1", kind: "Widget", spec: { size: 2 } });
        assert.equal(await resolved(resource.status.ready), true);
        assert.deepEqual([v1().Widget, v1().WidgetPatch].map((it) => it.isInstance(resource)), [true, false]);
    });

    test(`${form}: a Patch sends its Kind, and its aliases add to the program's`, async () => {
        const { sent, options } = await deploy((opts) => new (v1().WidgetPatch)("it", {}, { ...opts, aliases: [{ name: "old" }] }));
        assert.deepEqual([sent.type, sent.inputs.kind], [`${TOKEN}Patch`, "Widget"]);
        assert.deepEqual(options.aliases, [{ name: "old" }, { type: "kubernetes:factory.example.com/v1beta1:WidgetPatch" }]);
    });

    test(`${form}: a List needs its items`, async () => {
        assert.throws(() => new (v1().WidgetList)("it", {}), /Missing required property 'items'/);
        const { sent, options } = await deploy((opts) => new (v1().WidgetList)("it", { items: [] }, opts));
        assert.deepEqual([sent.inputs.kind, sent.inputs.items, options.aliases], ["WidgetList", [], undefined]);
    });

    test(`${form}: get sends nothing and reads everything`, async () => {
        const { resource, sent } = await deploy(() => v1().Widget.get("it", "default/it"), { spec: { size: 3 } });
        assert.deepEqual([sent.id, sent.inputs, await resolved(resource.spec.size)], ["default/it", {}, 3]);
    });

    test(`${form}: the provider is the installed one, unless the SDK or the program pins it`, async () => {
        const version = async (name, opts) =>
            (await deploy((spy) => new (load(name).factory.v1.Widget)("it", {}, { ...spy, ...opts }))).options.version;
        assert.equal(await version("sdk"), require("@pulumi/kubernetes/package.json").version);
        assert.equal(await version("pinned"), "4.23.0");
        assert.equal(await version("pinned", { version: "4.1.0" }), "4.1.0");
        assert.equal(load("sdk").Provider, require("@pulumi/kubernetes/provider").Provider);
        assert.deepEqual(load("pinned/package.json").pulumi, { resource: true, name: "kubernetes", version: "4.23.0" });
        assert.equal(load("sdk/package.json").pulumi, undefined);
    });

    test(`${form}: --alias-package adds that package's token`, async () => {
        const { options } = await deploy((opts) => new (load("pinned").factory.v1.Widget)("it", {}, opts));
        assert.deepEqual(options.aliases.at(-1), { type: "factory:factory.example.com/v1:Widget" });
    });

    test(`${form}: without a status subresource, status is sent`, async () => {
        const { resource, sent } = await deploy(() => new (load("sdk").factory.v1beta1.Widget)("it", { status: { ready: true } }));
        assert.deepEqual(sent.inputs.status, { ready: true });
        assert.equal(await resolved(resource.status.ready), true);
    });

    test(`${form}: the status of a new object is undefined, as its comment says`, async () => {
        const { resource } = await deploy(() => new (v1().Widget)("it", {}));
        assert.equal(await resolved(resource.status), undefined);
        assert.equal(await resolved(resource.status.ready), undefined);
        const file = path.join(folder, form, "sdk/factory/v1", form === "compiled" ? "widget.d.ts" : "widget.ts");
        assert.match(fs.readFileSync(file, "utf8"), /`undefined`[^/]*\*\/\s*(declare )?readonly status:/);
    });

    test(`${form}: a Patch refuses a provider that would delete the whole object`, async () => {
        const refusal = /provider v?[34]\.\d+\.\d deletes the whole object/;
        const patch = (name, opts) => () => new (load(name).factory.v1.WidgetPatch)("it", {}, opts);
        assert.throws(patch("old"), refusal);
        for (const version of ["3.30.2", "4.9.0", "v4.15.0"]) {
            assert.throws(patch("sdk", { version }), refusal);
        }
        const provider = (await deploy(() => new (load("sdk").Provider)("old", {}, { version: "4.15.0" }))).resource;
        assert.throws(patch("sdk", { provider }), refusal);
        const parent = (await deploy(() => new (v1().Widget)("parent", {}, { provider }))).resource;
        assert.throws(patch("sdk", { parent }), refusal);
        for (const version of ["4.16.0", "4.100.0", "5.0.0"]) {
            assert.equal((await deploy(patch("old", { version }))).sent.type, `${TOKEN}Patch`);
        }
        assert.equal((await deploy(() => new (load("old").factory.v1.Widget)("it"))).sent.type, TOKEN);
    });

    test(`${form}: nothing is registered where it could displace the official SDK's modules`, () => {
        assert.ok(load("pinned").factory.v1.Widget);
        assert.equal(pulumi.runtime.getResourceModule("kubernetes", "factory.example.com/v1", ""), undefined);
    });

    test(`${form}: the documented program runs`, async () => {
        const { sent } = await deploy(() => load("documented").widget, { status: { serialNumber: "A1" } });
        assert.deepEqual([sent.type, await resolved(load("documented").serial)], [TOKEN, "A1"]);
    });
}

// What --strict refuses, and what it still carries.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { compile, deploy, fixture, generate, require, resolved, root, sourcesIn, workspace } from "./support.mjs";

const folder = workspace();
const orders = fixture("orders.crd.yaml");
generate(path.join(folder, "sdk"), "--strict", orders);
// Patch and List would treble the time to compile, and the orders have them.
generate(path.join(folder, "cases"), "--strict", "--no-patch", "--no-list", fixture("hostile.crd.yaml"), fixture("cases/*.crd.yaml"));
generate(path.join(folder, "compiled"), "--strict", "--nodejs-compiled", orders);
fs.copyFileSync(path.join(root, "tests/nodejs/programs/strict.ts"), path.join(folder, "strict.ts"));

test("strict SDKs compile, and the compiler refuses each mistake", () => {
    assert.deepEqual(compile(sourcesIn(folder)), []);
});

for (const form of ["sdk", "compiled"]) {
    const order = () => require(path.join(folder, form, "shop/v1")).Order;

    test(`${form}: undeclared keys travel, and so does an output that its enum lacks`, async () => {
        const spec = { item: "kite", speed: "express", carrier: { name: "post", undeclared: [1] } };
        const { resource, sent } = await deploy(() => new (order())("it", { spec }), { status: { phase: "Lost" } });
        assert.deepEqual(sent.inputs.spec, spec);
        assert.equal(await resolved(resource.status.phase), "Lost");
    });

    test(`${form}: a required root property is checked at run time, except to read an object`, async () => {
        assert.throws(() => new (order())("it", {}), /Missing required property 'spec'/);
        const { sent } = await deploy(() => order().get("it", "default/old"));
        assert.equal(sent.id, "default/old");
    });
}

// The commands and programs of the README and the tutorial.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";
import { follow } from "./manual/follow.mjs";
import { workspace } from "./support.mjs";

/** Runs the project's compiled program under the mocks of the project's own Pulumi, and returns what it sends. */
async function objectsSentBy(folder) {
    const require = createRequire(path.join(folder, "index.js"));
    const { runtime } = require("@pulumi/pulumi");
    const objects = [];
    const newResource = ({ inputs, name }) => {
        objects.push(inputs);
        return { id: name, state: inputs };
    };
    await runtime.setMocks({ call: () => ({}), newResource });
    await runtime.runInPulumiStack(async () => require("./bin/index.js"));
    await runtime.waitForRPCs();
    return objects.filter((object) => object.kind);
}

test("the README's commands print what it shows", () => {
    const folder = workspace();
    const compilerOptions = { strict: true, skipLibCheck: true, target: "es2022", module: "commonjs", types: [] };
    fs.writeFileSync(path.join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["index.ts"] }));
    assert.ok(follow("README.md", folder) >= 4);
});

test("the tutorial's commands print what it shows, and its program sends the Widget", async () => {
    const folder = workspace({ bare: true });
    assert.ok(follow("docs/tutorial.md", folder) >= 6);
    const widget = (await objectsSentBy(folder)).find((object) => object.kind === "Widget");
    assert.equal(widget.apiVersion, "factory.example.com/v1");
    assert.deepEqual(widget.spec, { size: 3, colour: "blue", giftWrapped: true });
});

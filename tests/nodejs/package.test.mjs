// An SDK works as a folder, as a `file:` dependency and as a tarball, with the real npm and ts-node.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { FORMS, fixture, generate, require, root, workspace } from "./support.mjs";

const TOKEN = "kubernetes:factory.example.com/v1:Widget";
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" }).trim();
const compilerOptions = JSON.stringify({ target: "es2020", module: "commonjs", moduleResolution: "node" });
const tsNode = [require.resolve("ts-node/dist/bin"), "--transpileOnly", "--compilerOptions", compilerOptions];
const sdk = (folder, name, flags) => generate(folder, fixture("widgets.crd.yaml"), "--nodejsName", name, ...flags);

test("installed from a folder or a tarball, both forms compile and load", () => {
    const project = workspace({ bare: true });
    const { devDependencies: pins } = require(path.join(root, "package.json"));
    const dependencies = Object.fromEntries(["@pulumi/kubernetes", "@pulumi/pulumi", "typescript"].map((it) => [it, pins[it]]));
    const names = [];
    const elsewhere = workspace();
    for (const [form, flags] of Object.entries(FORMS)) {
        sdk(path.join(project, form), `${form}-linked`, flags);
        const packed = sdk(path.join(elsewhere, form), `${form}-packed`, flags);
        const tarball = run(packed, "npm", "pack", "--silent").split("\n").at(-1);
        dependencies[`@pulumi/${form}-linked`] = `file:${form}`;
        dependencies[`@pulumi/${form}-packed`] = `file:${path.join(packed, tarball)}`;
        names.push(`@pulumi/${form}-linked`, `@pulumi/${form}-packed`);
    }
    fs.writeFileSync(path.join(project, "package.json"), JSON.stringify({ dependencies }));
    run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error");

    const imports = names.map((name, n) => `import { factory as f${n} } from "${name}"; console.log(f${n}.v1.Widget.__pulumiType);`);
    ["program.ts", "program.mjs"].forEach((file) => fs.writeFileSync(path.join(project, file), imports.join("\n")));
    run(project, "npx", "tsc", "--strict", "--skipLibCheck", "--target", "es2020", "--module", "node16", "--outDir", "out", "program.ts");
    const expected = names.map(() => TOKEN).join("\n");
    assert.equal(run(project, "node", "out/program.js"), expected);
    assert.equal(run(project, "node", "program.mjs"), expected);
    assert.equal(run(project, "node", ...tsNode, "program.ts"), expected);
});

test("under ts-node, a folder's sources win over a stale build", () => {
    const project = workspace();
    sdk(path.join(project, "sdk"), "crds", []);
    fs.mkdirSync(path.join(project, "sdk/bin"));
    fs.writeFileSync(path.join(project, "sdk/bin/index.js"), "throw new Error('stale');");
    fs.writeFileSync(path.join(project, "program.ts"), `import * as crds from "./sdk"; console.log(crds.factory.v1.Widget.__pulumiType);`);
    assert.equal(run(project, "node", ...tsNode, "program.ts"), TOKEN);
});

test("the compiled templates are what tsc makes of utilities.ts (`npm run templates` renews them)", () => {
    const fresh = workspace();
    run(root, "npm", "run", "--silent", "templates", "--", "--outDir", fresh);
    for (const file of ["utilities.js", "utilities.d.ts"]) {
        const read = (folder) => fs.readFileSync(path.join(folder, file), "utf8");
        assert.equal(read(path.join(root, "crates/crdsmith-nodejs/src/templates/compiled")), read(fresh));
    }
});

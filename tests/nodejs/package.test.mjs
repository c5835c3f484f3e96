// An SDK works as a folder, as a `file:` dependency and as a tarball, with the real npm, ts-node and tsx.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { FORMS, compile, fixture, generate, require, root, workspace } from "./support.mjs";

const TOKEN = "kubernetes:factory.example.com/v1:Widget";
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" }).trim();
const compilerOptions = JSON.stringify({ target: "es2020", module: "commonjs", moduleResolution: "node" });
const tsNode = [require.resolve("ts-node/dist/bin"), "--transpileOnly", "--compilerOptions", compilerOptions];
const tsx = require.resolve("tsx/cli");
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

    const bySubpath = names.flatMap((name, n) => [
        `import { v1 as a${n} } from "${name}/factory"; console.log(a${n}.Widget.__pulumiType);`,
        `import { Widget as B${n} } from "${name}/factory/v1"; console.log(B${n}.__pulumiType);`,
        `import { Widget as C${n} } from "${name}/factory/v1/widget"; console.log(C${n}.__pulumiType);`,
    ]);
    fs.writeFileSync(path.join(project, "subpaths.ts"), bySubpath.join("\n"));
    run(project, "npx", "tsc", "--strict", "--skipLibCheck", "--target", "es2020", "--module", "node16", "--outDir", "out", "subpaths.ts");
    for (const command of [["out/subpaths.js"], [...tsNode, "subpaths.ts"], [tsx, "subpaths.ts"]]) {
        assert.equal(run(project, "node", ...command), bySubpath.map(() => TOKEN).join("\n"));
    }
    const inModule = names.map((name, n) => `import { Widget as W${n} } from "${name}/factory/v1/index.js"; console.log(W${n}.__pulumiType);`);
    fs.writeFileSync(path.join(project, "subpaths.mjs"), inModule.join("\n"));
    assert.equal(run(project, "node", "subpaths.mjs"), expected);
});

test("a build is ignored by git, gives way to regenerated sources, and keeps no Kind that is gone", () => {
    const project = workspace();
    const folder = sdk(path.join(project, "sdk"), "crds", []);
    run(folder, "git", "init", "--quiet");
    run(folder, "git", "add", "--all");
    run(folder, "npm", "run", "build");
    assert.equal(run(folder, "git", "ls-files", "--others", "--exclude-standard"), "");

    const renamed = path.join(project, "gadgets.yaml");
    fs.writeFileSync(renamed, fs.readFileSync(fixture("widgets.crd.yaml"), "utf8").replaceAll("Widget", "Gadget"));
    generate(folder, renamed);
    fs.writeFileSync(path.join(project, "program.ts"), `import { Gadget } from "./sdk/factory/v1"; console.log(Gadget.__pulumiType);`);
    assert.equal(run(project, "node", ...tsNode, "program.ts"), TOKEN.replace("Widget", "Gadget"));
    const [{ files }] = JSON.parse(run(folder, "npm", "pack", "--dry-run", "--json", "--silent"));
    const packed = files.map((file) => file.path).join(" ");
    assert.match(packed, /bin\/factory\/v1\/gadget\.js/);
    assert.doesNotMatch(packed, /widget/);
});

test("tsx loads the classes of a folder's sources", () => {
    const project = workspace();
    sdk(path.join(project, "sdk"), "crds", []);
    const printed = "crds.factory.v1.Widget.__pulumiType, typeof crds.Provider, typeof crds.types.input";
    fs.writeFileSync(path.join(project, "program.ts"), `import * as crds from "./sdk"; console.log(${printed});`);
    assert.equal(run(project, "node", tsx, "program.ts"), `${TOKEN} function object`);
});

test("a project that checks JavaScript finds no fault in the scripts beside the sources", () => {
    const folder = sdk(path.join(workspace(), "sdk"), "crds", []);
    const scripts = fs.readdirSync(folder).filter((file) => file.endsWith(".js")).map((file) => path.join(folder, file));
    assert.ok(scripts.length > 0);
    assert.deepEqual(compile(scripts, { allowJs: true, checkJs: true, noEmit: true }), []);
});

test("sources that cannot find Pulumi's packages say what to do", () => {
    const folder = sdk(path.join(workspace({ bare: true }), "sdk"), "crds", []);
    assert.throws(() => execFileSync("npm", ["run", "prepare"], { cwd: folder, stdio: "pipe" }), /run `crdsmith link`/);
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

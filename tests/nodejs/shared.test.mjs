// Kinds share the declarations of their shapes, yet the compiler never speaks of one Kind in the terms of another.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import ts from "typescript";
import { compile, generate, root, workspace } from "./support.mjs";

const folder = workspace();
const sdk = generate(path.join(folder, "sdk"), path.join(root, "tests/nodejs/shared.crd.yaml"));
const typeFiles = ["input", "output"].map((side) => path.join(sdk, `types/fruit/v1/${side}.ts`));

test("an error names no other Kind", () => {
    const program = path.join(folder, "program.ts");
    const lines = [
        `import { Banana } from "./sdk/fruit/v1";`,
        `new Banana("a", { spec: { env: [{ secretKeyRef: { nmae: "x" } }] } });`,
        `new Banana("b", { spec: { env: [{ secretKeyRef: 3 }] } });`,
        `new Banana("c").spec.apply((spec) => spec.env.map((it) => it.secretKeyRef.nmae));`,
    ];
    fs.writeFileSync(program, lines.join("\n"));
    const errors = compile([program], { noEmit: true });
    assert.equal(errors.length, 3, errors.join("\n"));
    for (const error of errors) {
        assert.match(error, /Shared\$KeyName/);
        assert.doesNotMatch(error, /Apple/);
    }
});

test("no type that a Kind leads to is declared under the name of another Kind, as a hover would show it", () => {
    const program = ts.createProgram(typeFiles, { strict: true, noResolve: true, types: [] });
    const checker = program.getTypeChecker();
    for (const file of typeFiles) {
        const types = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
        assert.ok(types.some((type) => type.name === "BananaSpecEnvSecretKeyRefPatch"));
        for (const type of types) {
            const otherKinds = ["Apple", "Banana"].filter((kind) => !type.name.startsWith(kind));
            const shown = checker.getDeclaredTypeOfSymbol(type).symbol.declarations[0].getText();
            assert.doesNotMatch(shown, new RegExp(otherKinds.join("|")), type.name);
        }
    }
});

test("a shape is still declared once", () => {
    for (const file of typeFiles) {
        assert.equal(fs.readFileSync(file, "utf8").match(/^ {4}key\??:/gm).length, 1);
    }
});

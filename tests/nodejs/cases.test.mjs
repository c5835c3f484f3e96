// Every fixture compiles in both forms, and each example object makes the trip through Pulumi's runtime and back.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import oldest from "typescript-oldest";
import yaml from "yaml";
import { FORMS, compile, deploy, fixture, generate, require, resolved, sourcesIn, workspace } from "./support.mjs";

const folder = workspace();
const cases = fs.readdirSync(fixture("cases")).flatMap((file) => file.match(/(.*)\.crd\.yaml$/)?.[1] ?? []);

/** The file whose class is the example's Kind, found as a user would: by the token that it sends. */
function classFile(sdk, { apiVersion, kind }) {
    const declares = (text) => text.includes(`__pulumiType = "kubernetes:${apiVersion}:${kind}"`) && text.includes(`class ${kind} `);
    return sourcesIn(sdk).find((file) => declares(fs.readFileSync(file, "utf8"))).replace(/(\.d)?\.ts$/, "");
}

const trips = [];
for (const [form, flags] of Object.entries(FORMS)) {
    generate(path.join(folder, form, "hostile"), fixture("hostile.crd.yaml"), ...flags);
    for (const name of cases) {
        const sdk = generate(path.join(folder, form, name), fixture(`cases/${name}.crd.yaml`), ...flags);
        const documents = yaml.parseAllDocuments(fs.readFileSync(fixture(`cases/${name}.example.yaml`), "utf8"));
        for (const [index, object] of documents.map((document) => document.toJS()).entries()) {
            const program = path.join(sdk, `example${index}`);
            const text = `import * as pulumi from "@pulumi/pulumi";
                import { ${object.kind} } from ${JSON.stringify(classFile(sdk, object))};
                export const make = (opts: pulumi.CustomResourceOptions) => new ${object.kind}("it", ${JSON.stringify(object)}, opts);`;
            trips.push({ title: `${form}: ${name} ${index}`, program, object, text });
        }
    }
}
trips.forEach(({ program, text }) => fs.writeFileSync(`${program}.ts`, text));

test("the oldest TypeScript that is promised compiles everything", () => {
    assert.deepEqual(compile(sourcesIn(folder), { ts: oldest, noEmit: true }), []);
});

test("today's TypeScript compiles everything", () => {
    assert.deepEqual(compile(sourcesIn(folder)), []);
});

for (const { title, program, object } of trips) {
    test(title, async () => {
        const { resource, sent } = await deploy(require(`${program}.js`).make);
        // Pulumi's Node runtime cannot carry these two.
        const expected = Object.fromEntries(Object.entries(object).filter(([key]) => key !== "id" && key !== "urn"));
        assert.equal(sent.type, `kubernetes:${object.apiVersion}:${object.kind}`);
        assert.deepEqual(sent.inputs, expected);
        for (const [key, value] of Object.entries(expected)) assert.deepEqual(await resolved(resource[key]), value);
    });
}

for (const form of Object.keys(FORMS)) {
    const hostile = () => require(path.join(folder, form, "hostile"));

    test(`${form}: modules and Kinds with awkward names are all there`, () => {
        const sdk = hostile();
        const modules = "Provider bin_ class_ con_ default_ input internal key_ring keyring package_ provider pulumi require system types types_ utilities";
        assert.equal(Object.keys(sdk).sort().join(" "), modules);
        const tokens = Object.values(sdk.types_.v1).map((resource) => resource.__pulumiType.split(":")[2]);
        assert.equal(tokens.length, 18 * 3);
        assert.equal(sdk.types_.v1.LowerCase.__pulumiType, "kubernetes:types.example.com/v1:lower-case");
        assert.notEqual(sdk.types_.v1.DNSZone, sdk.types_.v1.DnsZone);
    });

    test(`${form}: keys that every object inherits are sent only when they are set`, async () => {
        const base = { apiVersion: "types.example.com/v1", kind: "Object" };
        const set = { constructor: "c", getProvider: "g", "dotted.root": "d", spec: { toString: "s", "": "empty" } };
        for (const args of [{}, set]) {
            const { sent } = await deploy(() => new (hostile().types_.v1.Object)("it", args));
            assert.deepEqual(sent.inputs, { ...base, ...args });
        }
    });

    test(`${form}: a Secret's data is secret`, async () => {
        const { sent, options } = await deploy((opts) => new (hostile().con_.aux_.Secret)("it", { data: { a: "b" } }, opts));
        assert.deepEqual(sent.inputs.data.value, { a: "b" });
        assert.deepEqual(options.additionalSecretOutputs, ["data", "stringData"]);
    });
}

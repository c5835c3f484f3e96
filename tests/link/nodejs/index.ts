import * as assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { Widget } from "@pulumi/shop/factory/v1";

async function main(): Promise<void> {
    const sdk = require.resolve("@pulumi/shop");
    for (const name of ["@pulumi/kubernetes", "@pulumi/pulumi"]) {
        assert.equal(require.resolve(name, { paths: [sdk] }), require.resolve(name), "the SDK has another copy");
    }
    await pulumi.runtime.setMocks({
        call: () => ({}),
        newResource: ({ type, inputs }) => {
            console.log(type, inputs.spec.colour);
            return { id: "id", state: inputs };
        },
    });
    new Widget("sample", { spec: { colour: "blue" } });
}

void main();

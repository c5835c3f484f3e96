// Runs a compiled program under Pulumi's mocks, and writes what it sent: driver.mjs PROGRAM FILE

import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const pulumi = require("@pulumi/pulumi");
const [program, file] = process.argv.slice(2);

const sent = [];
await pulumi.runtime.setMocks({
    call: () => ({}),
    newResource: ({ type, id, inputs }) => {
        sent.push({ type, id, inputs });
        return { id: "id", state: {} };
    },
});
require(program);
process.on("exit", () => writeFileSync(file, JSON.stringify(sent)));

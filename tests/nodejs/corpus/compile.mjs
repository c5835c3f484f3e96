// Type-checks every file of an SDK under the strictest options that it promises to meet, then loads every class.
// Usage: compile.mjs SDK_DIR
import fs from "node:fs";
import path from "node:path";
import pulumi from "@pulumi/pulumi";
import { compile, require, sourcesIn, workspace } from "../support.mjs";

const sdk = path.join(workspace(), "sdk");
fs.cpSync(process.argv[2], sdk, { recursive: true });
const files = sourcesIn(sdk);
const errors = compile(files);
errors.slice(0, 30).forEach((error) => console.log(error));

const classes = (module) =>
    Object.values(module).reduce(
        (count, value) => count + (typeof value === "object" ? classes(value) : value.prototype instanceof pulumi.Resource),
        0,
    );
console.log(`${files.length} files, ${errors.length} errors, ${errors.length ? 0 : classes(require(sdk))} classes loaded`);
process.exitCode = errors.length ? 1 : 0;

// Generating, compiling and running SDKs with the real compiler and Pulumi's real runtime.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import pulumi from "@pulumi/pulumi";
import newest from "typescript";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const require = createRequire(import.meta.url);
export const fixture = (name) => path.join(root, "fixtures", name);
export const FORMS = { sources: [], compiled: ["--nodejs-compiled"] };

/** A temporary folder from which the repository's packages resolve, unless it is to be `bare`. */
export function workspace({ bare = false } = {}) {
    const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "crdsmith-")));
    process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
    if (!bare) fs.symlinkSync(path.join(root, "node_modules"), path.join(folder, "node_modules"));
    return folder;
}

export function generate(folder, ...args) {
    const binary = process.env.CRDSMITH ?? path.join(root, "target/debug/crdsmith");
    execFileSync(binary, ["--no-cache", "--quiet", "--nodejsPath", folder, ...args]);
    return folder;
}

export const sourcesIn = (folder) => newest.sys.readDirectory(folder, [".ts"], ["node_modules"]);

/** Type-checks `files`, declarations included, writes their JavaScript beside them, and returns the errors. */
export function compile(files, { ts = newest, ...overrides } = {}) {
    const program = ts.createProgram(files, {
        strict: true,
        noUnusedLocals: true,
        noUnusedParameters: true,
        noImplicitOverride: true,
        noUncheckedIndexedAccess: true,
        noPropertyAccessFromIndexSignature: true,
        exactOptionalPropertyTypes: true,
        isolatedModules: true,
        target: ts.ScriptTarget.ES2022,
        module: ts.ModuleKind.CommonJS,
        lib: ["lib.es2022.d.ts"],
        types: [],
        ...overrides,
    });
    const sources = files.map((file) => program.getSourceFile(file));
    const errors = sources.flatMap((it) => [...program.getSyntacticDiagnostics(it), ...program.getSemanticDiagnostics(it)]);
    sources.forEach((source) => program.emit(source));
    return errors.map(({ file, start, messageText }) => {
        const line = file.getLineAndCharacterOfPosition(start).line + 1;
        return `${file.fileName}:${line}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`;
    });
}

export const resolved = (output) => new Promise((resolve) => output.apply(resolve));

/** Makes a resource under Pulumi's mocks. The cluster answers with what it was sent, and `extra`. */
export async function deploy(construct, extra = {}) {
    let sent;
    let options;
    const newResource = (args) => {
        sent = args;
        return { id: args.id || "id", state: { ...args.inputs, ...extra } };
    };
    await pulumi.runtime.setMocks({ call: () => ({}), newResource });
    const resource = construct({ transformations: [({ opts }) => void (options = opts)] });
    await resolved(resource.urn);
    return { resource, sent, options };
}

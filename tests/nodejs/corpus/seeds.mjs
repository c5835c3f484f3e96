// Compares SDKs with published files of crd2pulumi and the official SDK: classes, members, exports, tokens and aliases.
// Usage: seeds.mjs SEEDS_DIR SDK_DIR...
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";

const [seeds, ...sdks] = process.argv.slice(2);

/** A seed is a diff that adds files. */
function* filesIn(seed, isOfficial) {
    for (const section of fs.readFileSync(seed, "utf8").split(/^(?=package\/)/m).slice(1)) {
        const [name, ...lines] = section.split("\n");
        const text = lines.filter((line) => line.startsWith("+")).map((line) => line.slice(1));
        if (!name.endsWith(".map")) yield [name.split("/").slice(isOfficial ? 1 : -3).join("/"), text.join("\n")];
    }
}

function facts(name, text) {
    const found = new Set();
    const has = (node, kind) => node.modifiers?.some((modifier) => modifier.kind === kind);
    const visit = (node) => {
        if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) {
            // In JavaScript a field erases the output of its name, so fields are compared in the other files.
            for (const member of node.members.filter((it) => !name.endsWith(".js") || !ts.isPropertyDeclaration(it))) {
                const sort = has(member, ts.SyntaxKind.StaticKeyword) ? "static " : "";
                const parameters = member.parameters?.map((it) => it.name.text + (it.questionToken ? "?" : "")) ?? "";
                const optional = member.questionToken ? "?" : "";
                found.add(`${node.name.text}: ${sort}${member.name?.text ?? "new"}${optional} ${parameters}`);
            }
        } else if (ts.isStringLiteral(node) && node.text.startsWith("kubernetes:")) {
            // An index has tokens only to register its resource module, which crdsmith's SDKs do not do.
            if (path.parse(name).name !== "index") found.add(`token or alias ${node.text}`);
        } else if (ts.isExportSpecifier(node) || ts.isNamespaceExport(node) || ts.isTypeAliasDeclaration(node)) {
            found.add(`export ${node.name.text}`);
        } else if (ts.isPropertyAccessExpression(node) && node.expression.text === "exports") {
            found.add(`export ${node.name.text}`);
        }
        ts.forEachChild(node, visit);
    };
    visit(ts.createSourceFile(name, text, ts.ScriptTarget.Latest));
    return found;
}

let [passed, failed] = [0, 0];
for (const seed of fs.readdirSync(seeds).filter((name) => /^00[0-4]_/.test(name))) {
    // The official files are of older releases of Kubernetes, so ours may have more, and require less.
    const isOfficial = /^00[34]_/.test(seed);
    for (const [name, text] of filesIn(path.join(seeds, seed), isOfficial)) {
        const file = sdks.map((sdk) => path.join(sdk, name)).find(fs.existsSync);
        const [theirs, ours] = [facts(name, text), facts(name, file ? fs.readFileSync(file, "utf8") : "")];
        const has = (fact) => ours.has(fact) || (isOfficial && ours.has(fact.replace(/ $/, "? ")));
        const faults = [
            ...[...theirs].filter((fact) => !has(fact)).map((fact) => `lacks ${fact}`),
            ...[...ours].filter((fact) => !isOfficial && !theirs.has(fact)).map((fact) => `adds ${fact}`),
        ];
        faults.forEach((fault) => console.log(`${name} ${fault}`));
        [passed, failed] = faults.length || !file || !(theirs.size || isOfficial) ? [passed, failed + 1] : [passed + 1, failed];
    }
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed || !passed ? 1 : 0;

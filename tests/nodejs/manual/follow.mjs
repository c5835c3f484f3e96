// Follows a page of the manual as a reader would: `node follow.mjs PAGE FOLDER`.
//
// A code block with `title="PATH"` is saved as that file. In a `console` block, each line that starts with `$ ` is run,
// and must print the lines below it, in order. Other blocks are skipped, such as `sh` for commands that need a cluster.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const binary = process.env.CRDSMITH ?? path.join(root, "target/debug/crdsmith");

/** Follows the page in `folder`, and returns how many commands it ran. */
export function follow(page, folder) {
    let commands = 0;
    const text = fs.readFileSync(path.join(root, page), "utf8");
    for (const [, language, title, content] of text.matchAll(/^```(\w+)(?: title="(.*?)")?\n(.*?)^```$/gms)) {
        if (title) {
            fs.mkdirSync(path.dirname(path.join(folder, title)), { recursive: true });
            fs.writeFileSync(path.join(folder, title), content);
        } else if (language === "console") {
            for (const step of content.split(/^\$ /m).slice(1)) {
                const [command, ...shown] = step.trimEnd().split("\n");
                run(command, shown, folder);
                commands += 1;
            }
        }
    }
    return commands;
}

function run(command, shown, folder) {
    const env = {
        ...process.env,
        PATH: [path.dirname(binary), process.env.PATH].join(path.delimiter),
        XDG_CACHE_HOME: path.join(folder, ".cache"),
        // The Kubernetes SDK's install script would download its provider.
        npm_config_ignore_scripts: "true",
        npm_config_prefer_offline: "true",
        npm_config_audit: "false",
    };
    const { status, stdout } = spawnSync("bash", ["-c", `exec 2>&1; ${command}`], { cwd: folder, env, encoding: "utf8" });
    const report = `$ ${command}\n${stdout}`;
    const shouldFail = shown.some((line) => /\berror\b/.test(line));
    assert.equal(status !== 0, shouldFail, report);

    let printed = stdout.split("\n").map(withoutDurations);
    for (const line of shown.map(withoutDurations).filter((line) => line !== "...")) {
        assert.ok(printed.includes(line), `the manual shows ${JSON.stringify(line)}, but got:\n${report}`);
        printed = printed.slice(printed.indexOf(line) + 1);
    }
}

const withoutDurations = (line) => line.replace(/\b[\d.]+ ?m?s\b/g, "TIME").trimEnd();

if (process.argv[1] === fileURLToPath(import.meta.url)) follow(process.argv[2], process.argv[3]);

// `main ACTION STACK PROGRAM` deploys a converted program: see crates/crdsmith/tests/monorepo/e2e/converted.rs.
import { LocalWorkspace } from "@pulumi/pulumi/automation";

const [action, stackName, programName] = process.argv.slice(2);

async function program(): Promise<void> {
    await (programName === "install" ? import("./install") : import("./adopt"));
}

async function changes(): Promise<unknown> {
    const stack = await LocalWorkspace.createOrSelectStack({ projectName: "e2e", stackName, program });
    if (action === "preview") return (await stack.preview()).changeSummary;
    return (await (action === "destroy" ? stack.destroy() : stack.up())).summary.resourceChanges;
}

changes().then((counts) => console.log(JSON.stringify({ changes: counts })));

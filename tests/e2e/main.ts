// `main ACTION STACK STEP [INPUTS]`: see crates/crdsmith/tests/monorepo/e2e.rs.
import * as pulumi from "@pulumi/pulumi";
import { LocalWorkspace, PulumiCommand } from "@pulumi/pulumi/automation";
import { shop } from "./sdk";

const [action, stackName, step, inputs] = process.argv.slice(2);

function full(size: number): shop.v1.Machine {
    return new shop.v1.Machine("machine", {
        metadata: { name: stackName },
        spec: {
            size,
            ratio: 0.5,
            enabled: false,
            "max-retries": 3,
            from: "here",
            podCIDRs: ["192.0.2.0/24"],
            port: 8080,
            parts: [{ partNumber: "A-1" }],
            limits: { open_files: { softLimit: 7 } },
            extra: { snake_key: { camelKey: [1, "two"] } },
        },
    });
}

/** Makes a secret of each string that starts with "secret:". */
function withSecrets(_key: string, value: unknown): unknown {
    return typeof value === "string" && value.startsWith("secret:") ? pulumi.secret(value) : value;
}

/** The Automation API has no option for `pulumi preview --json`, so its command runner adds the flags. */
async function commandThatPrintsJson(): Promise<PulumiCommand> {
    const command = await PulumiCommand.get();
    // Pulumi leaves `run` out of its type declarations.
    const runner = command as unknown as { run(args: string[], ...rest: unknown[]): unknown };
    const run = runner.run.bind(runner);
    runner.run = (args, ...rest) => run(args[0] === "preview" ? [...args, "--json", "--show-sames"] : args, ...rest);
    return command;
}

function declare(): pulumi.Input<string> {
    switch (step) {
        case "create":
            return full(1).spec.parts[0].partNumber;
        case "update":
            return full(2).spec.parts[0].partNumber;
        case "patch":
            return new shop.v1.MachinePatch("patch", { metadata: { name: stackName }, spec: { colour: "blue" } }).spec.colour;
        case "get":
            return shop.v1.Machine.get("found", `default/${stackName}`).spec.parts[0].partNumber;
        case "alpha":
            return new shop.v1alpha1.Machine("machine", { metadata: { name: stackName }, spec: { size: 1 } }).apiVersion;
        case "stable":
            return new shop.v1.Machine("machine", { metadata: { name: stackName }, spec: { size: 1 } }).apiVersion;
        case "spec":
            return new shop.v1.Machine("machine", { metadata: { name: stackName }, spec: JSON.parse(inputs, withSecrets) }).kind;
        default:
            new (class extends pulumi.CustomResource {})("kubernetes:shop.example.com/v1:Machine", "machine", JSON.parse(inputs), { version: "4.23.0" });
            return "A-1";
    }
}

async function main(): Promise<unknown> {
    const program = async () => ({ seen: declare() });
    const options = action === "preview-json" ? { pulumiCommand: await commandThatPrintsJson() } : {};
    const stack = await LocalWorkspace.createOrSelectStack({ projectName: "e2e", stackName, program }, options);
    if (action === "preview-json") return JSON.parse((await stack.preview()).stdout);
    if (action === "preview") return { changes: (await stack.preview()).changeSummary };
    if (action === "destroy") return { changes: (await stack.destroy()).summary.resourceChanges };
    const { summary, outputs } = await stack.up();
    return { changes: summary.resourceChanges, seen: outputs.seen.value };
}

main().then((result) => console.log(JSON.stringify(result)));

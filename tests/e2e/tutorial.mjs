// `node tutorial.mjs PROJECT up|preview|destroy` runs the tutorial's compiled program through the Automation API.
// That stands in for `pulumi up`, which would need Pulumi's language plugin for Node.js.
import { createRequire } from "node:module";
import path from "node:path";

const [project, action] = process.argv.slice(2);
const require = createRequire(path.join(project, "index.js"));
const { LocalWorkspace } = require("@pulumi/pulumi/automation");

const program = async () => ({ ...require("./bin/index.js") });
const stack = await LocalWorkspace.createOrSelectStack({ projectName: "factory", stackName: "dev", program });
const result = await stack[action]();
console.log(JSON.stringify(result.changeSummary ?? result.summary.resourceChanges));

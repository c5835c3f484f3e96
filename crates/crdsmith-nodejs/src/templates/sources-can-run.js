// @ts-nocheck: a project need not have Node's types.
"use strict";

// The sources are preferred wherever they can run, because a build in `bin` is stale after regenerating.
// They can if Node resolves them (as under Pulumi's ts-node), unless they are installed, which ts-node does not compile.
try {
    module.exports = !require.resolve("./index").includes("node_modules");
} catch {
    module.exports = false;
}

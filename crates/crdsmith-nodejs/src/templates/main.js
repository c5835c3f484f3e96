"use strict";

// The sources are preferred wherever they can run, because a build in `bin` is stale after regenerating.
// They can if Node resolves them (as under Pulumi's ts-node), unless they are installed, which ts-node does not compile.
function sourcesCanRun() {
    try {
        return !require.resolve("./index").includes("node_modules");
    } catch {
        return false;
    }
}

if (sourcesCanRun()) {
    module.exports = require("./index");
} else {
    module.exports = require("./bin/index.js");
}

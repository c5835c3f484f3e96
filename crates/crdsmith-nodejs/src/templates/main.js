// @ts-nocheck: `bin` exists only after a build.
"use strict";

if (require("./sources-can-run.js")) {
    module.exports = require("./index");
} else {
    module.exports = require("./bin/index.js");
}

#!/usr/bin/env node
// Starts the crdsmith binary, which is in a package of its own for each operating system and processor.
// @ts-check
"use strict";

const { spawn } = require("node:child_process");
const { constants } = require("node:os");

/** @returns {string} The binary's path. */
function findBinary() {
    const holder = `@crdsmith/${process.platform}-${process.arch}`;
    try {
        return require.resolve(`${holder}/crdsmith${process.platform === "win32" ? ".exe" : ""}`);
    } catch {
        console.error(`error: the package ${holder}, which holds crdsmith's binary, is not installed`);
        console.error("help: install that package beside crdsmith, and do not omit optional dependencies");
        process.exit(1);
    }
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });

// A terminal sends Ctrl-C to both processes. Passing it on would count as a second Ctrl-C, which ends a run unfinished.
process.on("SIGINT", () => {});
process.on("SIGTERM", () => child.kill("SIGTERM"));

child.on("error", (error) => {
    console.error(`error: cannot start crdsmith: ${error.message}`);
    process.exit(1);
});
child.on("exit", (code, signal) => {
    // Shells report a program that a signal ended as 128 plus the signal's number.
    process.exit(signal ? 128 + constants.signals[signal] : code);
});

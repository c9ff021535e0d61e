// Loads the packages installed in tools/peers.
"use strict";
const { createRequire } = require("node:module");
const { pathToFileURL } = require("node:url");

const requirePeer = createRequire(require.resolve("../../peers/package.json"));
const importPeer = async (name) => (await import(pathToFileURL(requirePeer.resolve(name)))).default;

module.exports = { requirePeer, importPeer };

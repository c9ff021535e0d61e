// Loads the packages installed here, for scripts in other folders.
"use strict";

exports.requirePeer = require;
exports.importPeer = async (name) => (await import(name)).default;

// Writes the canonical form of each line of input.
"use strict";
const { importPeer } = require("../../peers/load.js");

importPeer("canonicalize").then((canonicalize) => {
  const lines = require("node:fs").readFileSync(0, "utf8").split("\n");
  console.log(lines.map((line) => canonicalize(JSON.parse(line))).join("\n"));
});

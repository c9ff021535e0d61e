// npm's canonicalize from bytes to canonical text: decode, JSON.parse, canonicalize.
"use strict";
const { importPeer } = require("../../peers/load.js");
const { serve } = require("./timer.js");

importPeer("canonicalize").then((canonicalize) =>
  serve((bytes) => canonicalize(JSON.parse(bytes.toString())).length > 0),
);

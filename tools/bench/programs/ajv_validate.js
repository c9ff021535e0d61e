// Ajv from bytes to verdict: decode, JSON.parse, validate.
"use strict";
const fs = require("node:fs");
const { requirePeer } = require("../../peers/load.js");
const { serve } = require("./timer.js");

const schemaPath = process.argv[2];

// Real schemas hold escapes that Unicode mode forbids.
function regExp(pattern, flags) {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}

const schema = JSON.parse(fs.readFileSync(schemaPath, "utf8"));
const Ajv = requirePeer(schema.$schema.includes("2020-12") ? "ajv/dist/2020" : "ajv");
// A schema may embed a meta-schema, which would clash with Ajv's own copy.
const options = { meta: false, validateSchema: false, strict: false, validateFormats: false, code: { regExp } };
const validate = new Ajv(options).compile(schema);

serve((bytes) => validate(JSON.parse(bytes.toString())));

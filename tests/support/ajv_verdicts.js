// Reads an OpenAPI or AsyncAPI description, then a line for each case: [pointer of a schema, value].
// Prints 1 or 0 for each. Ajv knows `nullable`, and is not told of `discriminator`.
"use strict";

const Ajv = require("../../tools/peers/load.js").requirePeer("ajv");

// Ajv knows exclusive bounds only as numbers, and OpenAPI 3.0 only as flags.
function withoutFlags(key, value) {
  const bound = { exclusiveMinimum: this.minimum, exclusiveMaximum: this.maximum }[key];
  return typeof value === "boolean" && typeof bound === "number" ? (value ? bound : undefined) : value;
}

const [description, ...cases] = require("node:fs").readFileSync(0, "utf8").trim().split("\n");
const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false });
ajv.addSchema(JSON.parse(description, withoutFlags), "description");
for (const [pointer, value] of cases.map((line) => JSON.parse(line))) {
  console.log(Number(ajv.getSchema(`description#${pointer}`)(value)));
}

// Reads an OpenAPI or AsyncAPI description, then a line for each case: [pointer of a schema, value].
// Prints 1 or 0 for each. Ajv knows `nullable`, and is not told of `discriminator`.
"use strict";

const Ajv = require("../../tools/peers/load.js").requirePeer("ajv");

const [description, ...cases] = require("fs").readFileSync(0, "utf8").trim().split("\n").map(JSON.parse);
const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false });
ajv.addSchema(description, "description");
for (const [pointer, value] of cases) {
  console.log(Number(ajv.getSchema(`description#${pointer}`)(value)));
}

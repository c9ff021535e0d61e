// Ajv from bytes to verdict: decode, JSON.parse, validate. race.py describes the exchange.
"use strict";
const fs = require("node:fs");
const requirePeer = require("node:module").createRequire(require.resolve("../../peers/package.json"));

const [schemaPath, documentsPath] = process.argv.slice(2);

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
const validate = new Ajv({ strict: false, validateFormats: false, code: { regExp } }).compile(schema);

const frames = fs.readFileSync(documentsPath);
const documents = [];
for (let at = 0; at < frames.length; ) {
  const end = at + 4 + frames.readUInt32LE(at);
  documents.push(frames.subarray(at + 4, end));
  at = end;
}

function pass() {
  let accepted = 0;
  for (const bytes of documents) accepted += validate(JSON.parse(bytes.toString()));
  return accepted;
}

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (milliseconds) => {
    const deadline = performance.now() + Number(milliseconds);
    let best = Infinity;
    let accepted;
    do {
      const start = performance.now();
      accepted = pass();
      best = Math.min(best, performance.now() - start);
    } while (performance.now() < deadline);
    console.log(`${Math.round(best * 1e6)} ${accepted}`);
  });

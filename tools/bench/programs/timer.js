// The main program of every contender in JavaScript; race.py describes the exchange.
"use strict";
const fs = require("node:fs");

function readDocuments(path) {
  const frames = fs.readFileSync(path);
  const documents = [];
  for (let at = 0; at < frames.length; ) {
    const end = at + 4 + frames.readUInt32LE(at);
    documents.push(frames.subarray(at + 4, end));
    at = end;
  }
  return documents;
}

// Times `accepts`, which takes the bytes of one document.
exports.serve = (accepts) => {
  const documents = readDocuments(process.argv.at(-1));
  require("node:readline")
    .createInterface({ input: process.stdin })
    .on("line", (milliseconds) => {
      const deadline = performance.now() + Number(milliseconds);
      let best = Infinity;
      let accepted;
      do {
        const start = performance.now();
        accepted = 0;
        for (const bytes of documents) accepted += accepts(bytes);
        best = Math.min(best, performance.now() - start);
      } while (performance.now() < deadline);
      console.log(`${Math.round(best * 1e6)} ${accepted} 0`);
    });
};

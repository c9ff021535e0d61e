// Answers each line [pattern, text] with whether the pattern matches somewhere in the text.
"use strict";

// Unicode mode forbids most escaped punctuation, which ferrule reads as the mark itself.
const spellOutPunctuation = (pattern) =>
  pattern.replace(/\\([ -\/:-@[-`{-~])/g, (_, mark) => `\\x${mark.charCodeAt(0).toString(16)}`);

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", (line) => {
    const [pattern, text] = JSON.parse(line);
    process.stdout.write(`${new RegExp(spellOutPunctuation(pattern), "u").test(text)}\n`);
  });

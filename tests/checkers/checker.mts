// Prints the conformance report of the project in the given folder. It uses none of ferrule's code.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import canonicalize from "canonicalize";

interface Entry {
  kind: string;
  schema_id: string;
  schema_path: string;
  canonicalization_profile: string;
  golden_paths: string[];
}

interface Case {
  id: string;
  input_json: string;
}

/** Its message is the reason code. */
class Refusal extends Error {}

const MOST_LEVELS = 128;
const INTEGERS: Record<string, [bigint, bigint]> = {
  "jcs-rfc8785-integer-v1": [1n - 2n ** 53n, 2n ** 53n - 1n],
  "jcs-integer64-v1": [-(2n ** 63n), 2n ** 64n - 1n],
};
const TOKENS = /("(?:[^"\\]|\\.)*")(\s*:)?|(-?(?:\d[\d.eE+-]*|Infinity)|NaN)|[[\]{}]/gs;

const read = (path: string): string => readFileSync(join(process.argv[2], path), "utf8");
const digest = (text: string): string => `sha256:${createHash("sha256").update(text).digest("hex")}`;

/** Refuses what JSON.parse would let through or round. */
function checkTokens(text: string, profile: string): void {
  const [least, most] = INTEGERS[profile];
  const open: Set<string>[] = [];
  for (const [token, quoted, colon, number] of text.matchAll(TOKENS)) {
    if (quoted) {
      const value: string = JSON.parse(quoted);
      if (/\p{Surrogate}/u.test(value)) throw new Refusal("INVALID_UNICODE");
      if (colon && open.at(-1)?.has(value)) throw new Refusal("DUPLICATE_KEY");
      if (colon) open.at(-1)?.add(value);
    } else if (number) {
      const isPlain = /^-?\d+$/.test(number) && number !== "-0";
      if (!isPlain || BigInt(number) < least || BigInt(number) > most) throw new Refusal("UNSAFE_NUMBER");
    } else if ("]}".includes(token)) {
      open.pop();
    } else if (open.push(new Set()) > MOST_LEVELS) {
      throw new Refusal("LIMIT_EXCEEDED");
    }
  }
}

function parse(text: string, profile: string): unknown {
  try {
    checkTokens(text, profile);
    return JSON.parse(text.replace(/^\ufeff/, ""));
  } catch (error) {
    throw error instanceof SyntaxError ? new Refusal("INVALID_JSON") : error;
  }
}

function runCase({ id, input_json }: Case, profile: string): object {
  try {
    const canonical = canonicalize(parse(input_json, profile)) ?? "";
    return { canonical, digest: digest(canonical), id, result: "pass" };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { id, reason_code: error.message, result: "reject" };
  }
}

/** Returns how many there are. Ajv sees a 64-bit integer as the nearest double, and so too its bounds. */
function checkGoldens(entries: Entry[]): number {
  const isDate = (text: string): boolean => new Date(text).toJSON()?.slice(0, 10) === text;
  const isTime = (text: string): boolean => isDate(text.slice(0, 10)) && !Number.isNaN(Date.parse(text));
  const formats = { date: isDate, "date-time": isTime, uri: (text: string) => URL.canParse(text) };
  const ajv = new Ajv2020({ formats, strictTypes: false, strictTuples: false });
  const schemas = new Map(entries.map((entry) => [entry.schema_id, JSON.parse(read(entry.schema_path))]));
  ajv.addSchema([...schemas.values()]);
  for (const { kind, schema_id, canonicalization_profile, golden_paths } of entries) {
    const target = schemas.get(schema_id).$defs?.[kind] ? `${schema_id}#/$defs/${kind}` : schema_id;
    for (const path of golden_paths) {
      const record = parse(read(path), canonicalization_profile);
      if (!ajv.validate(target, record)) throw new Error(`${path}: ${ajv.errorsText()}`);
    }
  }
  return entries.flatMap((entry) => entry.golden_paths).length;
}

const entries: Entry[] = JSON.parse(read("schemas/registry.json")).entries;
const vectors = read("goldens/vectors/canonical.json");
const suite: { profile: string; cases: Case[] } = JSON.parse(vectors);
const report = {
  canonicalization_profile: suite.profile,
  cases: suite.cases.map((each) => runCase(each, suite.profile)),
  golden_record_count: checkGoldens(entries),
  registered_schema_count: entries.length,
  result: "pass",
  schema_version: "1.0.0",
  suite_digest: digest(vectors),
};
console.log(JSON.stringify(report, null, 2));

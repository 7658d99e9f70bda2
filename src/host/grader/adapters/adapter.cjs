// Finds the Bloom filter class in a file, and speaks the grader's protocol for it.
// The arguments are a UTF-8 copy of the file, and the path of the original.

"use strict";

const fs = require("node:fs");
const { createRequire } = require("node:module");
const { dirname } = require("node:path");
const { Writable } = require("node:stream");
const v8 = require("node:v8");
const vm = require("node:vm");

// The grader supplies the names to look for, in lower case and without underscores.
const [ADD, QUERY, SAVE, LOAD] = ["ADD", "QUERY", "SAVE", "LOAD"].map((role) =>
  String(process.env[`BLOOM_${role}`]).split(" "),
);
const NO_CLASS = 3; // an exit status
const TAKES_HASH_COUNT = /constructor\s*\([^,)]*,\s*(k\b|\w*hash)/i;
const exit = process.exit;

/**
 * The first of the named methods that the owner has, bound to it.
 * @param {any} owner
 * @param {string[]} names
 * @returns {Function | undefined}
 */
function find(owner, names) {
  const spelt = new Map();
  for (let level = owner; level; level = Object.getPrototypeOf(level)) {
    for (const name of Object.getOwnPropertyNames(level)) {
      spelt.set(name.replaceAll("_", "").toLowerCase(), name);
    }
  }
  return names
    .map((name) => owner[spelt.get(name)])
    .find((method) => typeof method === "function")
    ?.bind(owner);
}

/**
 * Respells an ES module as a script, in which a class need not be exported to be found.
 * @param {string} source
 * @returns {string}
 */
function asScript(source) {
  return source
    .replace(/^#!.*/, "")
    .replace(/^import\s+(?:\*\s+as\s+)?(\w+)\s+from\s+(["'].*?["'])/gm, "const $1 = require($2)")
    .replace(
      /^import\s+(\{[^}]*\})\s+from\s+(["'].*?["'])/gm,
      (_, names, from) => `const ${names.replaceAll(" as ", ": ")} = require(${from})`,
    )
    .replace(/^export\s+(\{[^}]*\}|default\b)?/gm, "")
    .replaceAll("import.meta", "({})");
}

/**
 * Runs the file and gives its classes, even if demo code below them throws or exits.
 * @param {string} source
 * @param {string} filename
 * @returns {Promise<any[]>}
 */
async function runDefinitions(source, filename) {
  const module = { exports: {} };
  const parameters = "expose, require, module, exports, __filename, __dirname";
  const wrapped = `(async (${parameters}) => { expose((_) => eval(_)); ${asScript(source)}\n})`;
  /** @type {(name: string) => any} */
  let lookUp = () => undefined;
  /** @param {typeof lookUp} evaluate */
  const expose = (evaluate) => (lookUp = evaluate);
  const body = vm.runInThisContext(wrapped, { filename });
  const run = body(
    expose,
    createRequire(filename),
    module,
    module.exports,
    filename,
    dirname(filename),
  );
  // A demo that awaits something is not waited for.
  const failure = await Promise.race([run, Promise.resolve()]).catch((error) => error);
  const declared = [...source.matchAll(/\b(?:class|function|const|let|var)\s+([A-Z][\w$]*)/g)];
  const classes = ["BloomFilter", ...declared.map((match) => match[1]).reverse(), "module.exports"]
    .map((name) => {
      try {
        return lookUp(name);
      } catch {
        return undefined; // declared in an inner scope, or below the failure
      }
    })
    .filter((value) => typeof value === "function" && value.prototype);
  if (failure && !classes.some(isFilter)) throw failure;
  return [...new Set(classes)];
}

/**
 * @param {any} Class
 * @returns {boolean}
 */
function isFilter(Class) {
  if (TAKES_HASH_COUNT.test(String(Class))) return false;
  // Arrow functions and closures exist only on an instance.
  const has = (/** @type {any} */ owner) => Boolean(find(owner, ADD) && find(owner, QUERY));
  try {
    return has(Class.prototype) || has(new Class(1000, 0.01));
  } catch {
    return false;
  }
}

/**
 * @param {any} bloom
 * @param {string} path
 * @returns {boolean} false if the class cannot be saved
 */
function save(bloom, path) {
  const write = find(bloom, SAVE);
  const read = find(bloom.constructor, LOAD) ?? find(bloom, LOAD);
  if (!write || read?.length !== 1) return false;
  if (write.length > 0) {
    write(path);
    return true;
  }
  const value = write();
  if (value) fs.writeFileSync(path, v8.serialize(value));
  return Boolean(value);
}

/**
 * The saved filter, whether the class returns one or fills in the blank one.
 * @param {any} blank
 * @param {string} path
 * @returns {any}
 */
function load(blank, path) {
  const read = find(blank.constructor, LOAD) ?? find(blank, LOAD);
  const loaded = read?.(find(blank, SAVE)?.length ? path : v8.deserialize(fs.readFileSync(path)));
  return loaded instanceof blank.constructor ? loaded : blank;
}

/** @returns {number} the bytes in use, once garbage is collected */
function bytesInUse() {
  // Buffers and unused code take several collections to go.
  for (let i = 0; i < 8; i++) globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** @type {string[]} */
let lines = [];
/** @type {any} */
let bloom;
/** @type {Function | undefined} */
let add;
/** @type {Function | undefined} */
let query;

/** @param {any} filter */
function use(filter) {
  bloom = filter;
  [add, query] = [find(filter, ADD), find(filter, QUERY)];
}

/**
 * @param {string} line
 * @param {() => any} make
 * @returns {string}
 */
function answer(line, make) {
  const space = line.indexOf(" ");
  const [command, rest] = space < 0 ? [line, ""] : [line.slice(0, space), line.slice(space + 1)];
  switch (command) {
    case "new":
      use(make());
      return "ok";
    case "add": {
      const said = add?.(rest);
      return said === true ? "new" : said === false ? "seen" : "skip";
    }
    case "query":
      return query?.(rest) ? "maybe" : "no";
    case "stats": {
      const said = find(bloom, ["stats"])?.();
      return Array.isArray(said) && said.length === 2 ? said.join(" ") : "skip";
    }
    case "memory": {
      // What it costs to make and fill a second filter. Dropping the first would not free it
      // for certain, since optimised code may hold on to it.
      const first = bloom;
      const before = bytesInUse();
      use(make());
      for (const sent of lines) if (sent.startsWith("add ")) answer(sent, make);
      const bytes = Math.max(0, bytesInUse() - before);
      use(first);
      return String(bytes);
    }
    default:
      if (command !== "load" && !save(bloom, rest || "filter")) return "skip";
      if (command !== "save") use(load(make(), rest || "filter"));
      return "ok";
  }
}

/** @returns {Promise<void>} */
async function main() {
  const [copy, original] = process.argv.splice(2);
  // The file's own prints and reads go nowhere, and it cannot end the process.
  lines = fs.readFileSync(0, "utf8").split("\n").slice(0, -1);
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  Object.defineProperty(process, "stdout", { value: nowhere });
  console.log = () => {};
  process.exit = () => {
    throw new Error("the file called process.exit");
  };

  const classes = await runDefinitions(fs.readFileSync(copy, "utf8"), original);
  const Class = classes.find(isFilter);
  if (!Class) {
    for (const { name, prototype } of classes) {
      const parameters = /constructor\s*(\(.*?\))/.exec(String(prototype.constructor))?.[1] ?? "";
      const methods = Object.getOwnPropertyNames(prototype).join(", ");
      console.error(`${name}${parameters} has ${methods}`);
    }
    exit(NO_CLASS);
  }
  const [n, p] = lines[0].split(" ").slice(1).map(Number);
  const make = () => new Class(n, p);
  for (let at = 0; at < lines.length; at += 500) {
    const replies = lines.slice(at, at + 500).map((line) => answer(line, make));
    fs.writeFileSync(1, `${replies.join("\n")}\n`);
  }
  exit(0); // before any timer or callback of the demo runs
}

main().catch((error) => {
  console.error(error);
  exit(1);
});

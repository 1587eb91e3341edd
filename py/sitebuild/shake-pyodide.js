// Usage: node shake-pyodide.js SCRIPT MODULE...
// Prints Pyodide's script, minified, without what none of the WebAssembly modules can reach, such as WebGL and
// SDL. A bundler cannot drop them, since Emscripten lists every one in `wasmImports` and on `Module`.

import { readFileSync } from "node:fs";
import { parse, tokenizer } from "acorn";
import { transformSync } from "esbuild";

const [path, ...modules] = process.argv.slice(2);
const script = readFileSync(path, "utf8");
const imported = new Set(
  modules
    .flatMap((each) => WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(each))))
    .map(({ name }) => name),
);

/** @type {import("acorn").Options} */
const SYNTAX = { ecmaVersion: "latest", sourceType: "module" };
const INERT = /Function|Identifier|Literal|Member|Object|Array/; // values that it does no harm not to make
const SERVES = [
  /^([\w$]+)\.\w+=(?:"\w*"|true);$/, // a function's signature
  /^Module\["([\w$]+)"\]=\1;$/,
  /^(?:Module\["\w+"\]=|registerPost)?(MainLoop)\b/,
];

/** @param {import("acorn").Node} node */
const sourceOf = ({ start, end }) => script.slice(start, end);

/**
 * A statement's text, and the name without which it is of no use, if there is one.
 * @param {import("acorn").Statement} statement
 * @returns {{text: string, name?: string}}
 */
function describe(statement) {
  const text = sourceOf(statement);
  if (statement.type === "FunctionDeclaration") return { text, name: statement.id.name };
  if (statement.type !== "VariableDeclaration" || statement.declarations.length > 1)
    return { text, name: SERVES.map((form) => form.exec(text)?.[1]).find(Boolean) };
  const [{ id, init }] = statement.declarations;
  if (id.type !== "Identifier" || !init || !INERT.test(init.type)) return { text };
  if (id.name !== "wasmImports" || init.type !== "ObjectExpression") return { text, name: id.name };
  const wanted = init.properties.map(sourceOf).filter((entry) => imported.has(entry.split(":")[0]));
  return { text: `var wasmImports={${wanted}};` };
}

const [factory] = parse(script, SYNTAX).body;
if (factory.type !== "FunctionDeclaration") throw new Error("Pyodide's script has changed its form.");
const statements = factory.body.body.map(describe);

/** The names and strings in some code, any of which may mean a name. @param {string} code */
const wordsOf = (code) => [...tokenizer(code, SYNTAX)].map((token) => Reflect.get(token, "value"));

const loader = readFileSync(new URL(import.meta.resolve("pyodide/pyodide.mjs")), "utf8");
const used = new Set([undefined, ...wordsOf(loader)]);
for (const word of used)
  for (const { text, name } of statements) if (name === word) for (const each of wordsOf(text)) used.add(each);

const kept = statements.filter(({ name }) => used.has(name)).map(({ text }) => text);
const shaken = `${script.slice(0, factory.body.start)}{${kept.join("")}}${script.slice(factory.end)}`;
// No name can be shortened near a direct eval, which the page's security policy forbids anyway.
const indirect = shaken.replaceAll(/\beval\(/g, "(0,eval)(");
process.stdout.write(transformSync(indirect, { minify: true, target: "es2022" }).code);

// Resolves the imports of the crate's source files to the files that define the imported items.

import { existsSync, globSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Returns the file's code without comments and without its inline test module. */
const readCode = (path) =>
  readFileSync(path, "utf8")
    .replace(/^#\[cfg\(test\)\]\nmod tests \{.*/ms, "")
    .replace(/^\s*\/\/.*/gm, "");

/** Expands a use tree such as `a::{b, c::{d, e}}` to its paths. */
function expandUseTree(tree) {
  const innermost = /([\w:]*)\{([^{}]*)\}/;
  let text = tree.replace(/\s+as\s+\w+/g, "").replace(/\s/g, "");
  while (innermost.test(text)) {
    text = text.replace(innermost, (_, prefix, items) =>
      items.replace(/[^,]+/g, (item) => prefix + item),
    );
  }
  return text.split(",").filter(Boolean);
}

/** Returns the graph of non-test files under `sourceDirectory`, as a map from file to imported files. */
export function buildImportGraph(sourceDirectory) {
  const findFile = (module) =>
    (module.length ? [`${module.join("/")}.rs`, `${module.join("/")}/mod.rs`] : ["lib.rs"]).find(
      (file) => existsSync(join(sourceDirectory, file)),
    );
  const getModule = (file) =>
    file === "lib.rs" ? [] : file.replace(/(\/mod)?\.rs$/, "").split("/");

  function parseFile(file) {
    const reexports = [];
    const imports = [];
    const code = readCode(join(sourceDirectory, file)).replace(
      /(pub(?:\(\w+\))? )?\buse ([^;]+);/g,
      (_, visibility, tree) => {
        (visibility ? reexports : imports).push(...expandUseTree(tree));
        return "";
      },
    );
    imports.push(...(code.match(/\b[a-z_]+(?:::\w+)+/g) ?? []));
    return { reexports, imports };
  }

  /** Returns the file that defines `path`, as written in `file`. An external path has none. */
  function resolvePath(file, path) {
    let module = getModule(file);
    const segments = path.split("::");
    const [first] = segments;
    if (!["crate", "super", "self"].includes(first) && !findFile([...module, first])) return;
    for (const segment of segments) {
      if (segment === "crate") module = [];
      else if (segment === "super") module = module.slice(0, -1);
      else if (findFile([...module, segment])) module = [...module, segment];
      else if (segment !== "self") {
        const owner = findFile(module);
        const reexport = parseFile(owner).reexports.find((item) => item.endsWith(`::${segment}`));
        return reexport ? resolvePath(owner, reexport) : owner;
      }
    }
    return findFile(module);
  }

  const files = globSync("**/*.rs", { cwd: sourceDirectory })
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => !/(^|\/)tests(\/|\.rs$)|^main\.rs$/.test(file));
  return new Map(
    files.map((file) => {
      const targets = parseFile(file).imports.map((path) => resolvePath(file, path));
      return [file, [...new Set(targets)].filter((target) => target && target !== file)];
    }),
  );
}

/** Returns one cycle of `graph` as a list of nodes, or undefined if it has none. */
export function findCycle(graph) {
  const acyclicNodes = new Set();
  function visitNode(node, ancestors) {
    if (ancestors.includes(node)) return [...ancestors.slice(ancestors.indexOf(node)), node];
    if (acyclicNodes.has(node)) return;
    for (const target of graph.get(node) ?? []) {
      const cycle = visitNode(target, [...ancestors, node]);
      if (cycle) return cycle;
    }
    acyclicNodes.add(node);
  }
  return graph
    .keys()
    .map((node) => visitNode(node, []))
    .find(Boolean);
}

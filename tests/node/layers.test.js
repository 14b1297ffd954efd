// Biome checks the page's files for import cycles. These tests check the crate's, and the order of
// the directories in both.

import assert from "node:assert/strict";
import { globSync, mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import test from "node:test";
import { buildImportGraph, findCycle } from "./rust-imports.js";

const root = join(import.meta.dirname, "../..");
const architecture = readFileSync(join(root, "docs/architecture.md"), "utf8");
const crateGraph = buildImportGraph(join(root, "src"));

/** Returns the directories in the first column of the table under `heading`, from the top. */
function listLayers(heading) {
  const [section] = architecture.split(`\n## ${heading}\n`)[1].split("\n## ");
  return [...section.matchAll(/^\| (`.*?`) \|/gm)].flatMap(([, cell]) => cell.match(/[\w-]+/g));
}

function assertLayerOrder(layers, graph) {
  const getLayer = (file) => file.split("/")[0];
  const directories = new Set(
    graph
      .keys()
      .filter((file) => file.includes("/"))
      .map(getLayer),
  );
  assert.deepEqual([...directories.difference(new Set(layers))], [], "undocumented directories");
  for (const [file, targets] of graph) {
    const index = layers.indexOf(getLayer(file));
    const laterTargets = targets.filter((target) => layers.indexOf(getLayer(target)) > index);
    if (index >= 0) assert.deepEqual(laterTargets, [], `${file} imports from a later layer`);
  }
}

test("the crate's files have no import cycle", () => {
  assert.ok(crateGraph.get("runner/driver.rs").includes("experiment/classification.rs"));
  assert.equal(findCycle(crateGraph), undefined);
});

test("a cycle through a re-export is detected", () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), "hoeffding-rules-"));
  const files = {
    "lib.rs": "mod tree;",
    "tree/mod.rs": "mod leaf;\nmod node;\npub use node::{Node, Split};",
    "tree/leaf.rs": "use crate::tree::{Split as Parent};",
    "tree/node.rs": "pub struct Node(super::leaf::Leaf);",
  };
  mkdirSync(join(directory.path, "tree"));
  for (const [file, code] of Object.entries(files)) writeFileSync(join(directory.path, file), code);
  const cycle = findCycle(buildImportGraph(directory.path));
  assert.deepEqual(new Set(cycle), new Set(["tree/leaf.rs", "tree/node.rs"]));
});

test("the crate's directories import in the order of the architecture page", () => {
  assertLayerOrder(listLayers("The crate"), crateGraph);
});

test("the page's directories import in the order of the architecture page", () => {
  const pageDirectory = join(root, "www");
  const toKey = (path) => relative(pageDirectory, path).replaceAll(sep, "/");
  const listImports = (path) =>
    [...readFileSync(path, "utf8").matchAll(/(?:from|import) "(\.[^"]+)"/g)].map(([, specifier]) =>
      toKey(join(dirname(path), specifier)),
    );
  const paths = globSync(join(pageDirectory, "**/*.{ts,tsx}"));
  assertLayerOrder(
    listLayers("The page"),
    new Map(paths.map((path) => [toKey(path), listImports(path)])),
  );
});

// Inputs that no learner was tuned on: one sample in each format, and three stress cases.

import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { captureOutput, runCli } from "./helpers.js";

const RELATIONSHIPS_NAMESPACE =
  "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** Returns a seeded Park-Miller generator of integers below `limit`. */
function createRandom() {
  let state = 1;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

/** Writes a header, and `rowCount` lines from `createLine(randomInt, row)`. */
export function writeLines(path, header, rowCount, createLine) {
  const randomInt = createRandom();
  writeFileSync(path, `${header}\n`);
  for (let start = 0; start < rowCount; start += 5000) {
    const lines = Array.from({ length: Math.min(5000, rowCount - start) }, (_, index) =>
      createLine(randomInt, start + index),
    );
    appendFileSync(path, `${lines.join("\n")}\n`);
  }
  return path;
}

/** Writes a minimal xlsx workbook, zipped by Java's `jar`. */
function writeWorkbook(path, lines) {
  const formatCell = (text) =>
    Number.isNaN(Number(text))
      ? `<c t="inlineStr"><is><t>${text}</t></is></c>`
      : `<c><v>${text}</v></c>`;
  const formatRelationship = (type, target) =>
    `<Relationships><Relationship Id="r" Type="${RELATIONSHIPS_NAMESPACE}/${type}" Target="${target}"/></Relationships>`;
  const directory = `${path}.parts`;
  const parts = {
    "_rels/.rels": formatRelationship("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONSHIPS_NAMESPACE}"><sheets><sheet name="Rows" sheetId="1" r:id="r"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": formatRelationship("worksheet", "worksheets/sheet1.xml"),
    "xl/worksheets/sheet1.xml": "",
  };
  for (const [name, content] of Object.entries(parts)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  const sheetPath = join(directory, "xl/worksheets/sheet1.xml");
  writeLines(
    sheetPath,
    "<worksheet><sheetData>",
    lines.length,
    (_, row) => `<row>${lines[row].split(",").map(formatCell).join("")}</row>`,
  );
  appendFileSync(sheetPath, "</sheetData></worksheet>");
  captureOutput("jar", ["cfM", path, "-C", directory, "."]);
}

/**
 * Writes every input with `rowCount` rows, and returns a function from input name to path.
 * The wide input has `rowCount / 20` rows, and at least 10,000.
 */
export function writeInputs(directory, rowCount) {
  const getPath = (name) => join(directory, `${rowCount}-${name}`);
  const generateSample = (...flags) =>
    runCli(["generate", "subscribers", "--rows", rowCount, "--seed", 7, ...flags]);
  writeFileSync(getPath("csv"), generateSample());
  writeFileSync(getPath("arff"), generateSample("--format", "arff"));
  writeFileSync(getPath("gzip"), gzipSync(readFileSync(getPath("csv"))));
  writeWorkbook(getPath("xlsx"), readFileSync(getPath("csv"), "utf8").trimEnd().split(/\r?\n/));

  const addLabelNoise = (randomInt, label, classCount) =>
    `c${randomInt(10) === 0 ? randomInt(classCount) : label}`;
  const columnNames = Array.from({ length: 1000 }, (_, column) => `x${column}`);
  writeLines(
    getPath("wide"),
    [...columnNames, "label"],
    Math.max(10_000, rowCount / 20),
    (randomInt) => {
      const cells = columnNames.map(() => randomInt(100));
      return [...cells, addLabelNoise(randomInt, Number(cells[3] > 40 && cells[700] < 70), 2)];
    },
  );
  writeLines(getPath("classes"), "a,b,c,d,label", rowCount, (randomInt) => {
    const cells = [randomInt(1000), randomInt(1000), randomInt(1000), randomInt(1000)];
    return [
      ...cells,
      addLabelNoise(randomInt, 10 * Math.floor(cells[0] / 100) + Math.floor(cells[1] / 100), 100),
    ];
  });
  writeLines(getPath("categories"), "shop,item,price,label", rowCount, (randomInt) => {
    const [shop, item, price] = [randomInt(300), randomInt(1 + randomInt(50_000)), randomInt(1000)];
    return [
      `s${shop}`,
      `i${item}`,
      price,
      addLabelNoise(randomInt, Number(shop % 20 === 0 || price > 700), 2),
    ];
  });
  return getPath;
}

// Tests the built package. It requires dist/ and lib/, which `npm test` builds first.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { PROJECT_ROOT } from "../../scripts/commands.ts";

test("examples in docs/javascript.md run and type-check", async () => {
  const markdown = readFileSync(join(PROJECT_ROOT, "docs", "javascript.md"), "utf8");
  const examples = [...markdown.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  assert.ok(examples.length >= 5);
  // The file must be inside the package, so that importing the package by name resolves.
  const outputDirectory = join(PROJECT_ROOT, "test-results");
  const examplesPath = join(outputDirectory, "doc-examples.js");
  mkdirSync(outputDirectory, { recursive: true });
  writeFileSync(examplesPath, examples.join("\n"));
  await import(pathToFileURL(examplesPath));
  const flags =
    "--ignoreConfig --noEmit --checkJs --strict --target es2022 --module nodenext --types node".split(
      " ",
    );
  execFileSync(
    process.execPath,
    [join(PROJECT_ROOT, "node_modules/typescript/bin/tsc"), ...flags, examplesPath],
    {
      stdio: "inherit",
    },
  );
});

test("app server serves dist/ and nothing outside it", async (context) => {
  const server = spawn(process.execPath, [join(PROJECT_ROOT, "scripts", "app.js"), "--port", "0"]);
  context.after(() => server.kill());
  const [baseUrl] = String(await once(server.stdout, "data")).match(/http:\/\/127\.0\.0\.1:\d+\//);
  assert.match(await (await fetch(baseUrl)).text(), /Hoeffding Rules/);
  assert.equal((await fetch(`${baseUrl}package.json`)).status, 404);
});

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, describe, test } from "node:test";
import { CLI_PATH, runCli } from "./run-cli.js";

const TIMEOUT_MS = 30_000;

/** Returns a CSV text whose label follows `x` below 50, and is independent of it otherwise. */
function generateCsv(rowCount) {
  const formatRow = (_, index) => {
    const x = index % 100;
    return `${x},${index % 7},${x < 50 || Math.floor(index / 100) % 2 ? "yes" : "no"}\n`;
  };
  return `x,noise,label\n${Array.from({ length: rowCount }, formatRow).join("")}`;
}

const TRAINING_CSV = generateCsv(600);
const readText = (path) => fs.readFileSync(path, "utf8");
const getMode = (path) => fs.statSync(path).mode & 0o777;
const listTemporaryFiles = () => fs.readdirSync(".").filter((name) => name.startsWith("."));

/** Runs a Bash `script` in which `cli` is the command. */
function runShell(script) {
  const prelude = 'set -o pipefail; umask 022; cli() { "$0" "$@"; };';
  const options = { encoding: "utf8", timeout: TIMEOUT_MS };
  return spawnSync("bash", ["-c", `${prelude} ${script}`, CLI_PATH], options);
}

function assertSuccess(script) {
  const { status, stderr } = runShell(script);
  assert.equal(status, 0, `${script}: ${stderr}`);
}

function assertFailure(script, expectedMessage) {
  const { status, stderr } = runShell(script);
  assert.equal(status, 1, script);
  assert.match(stderr, expectedMessage, script);
}

/** Starts `run -`, and resolves when it is reading its input, which stays open. */
async function startRun(context, ...args) {
  const child = spawn(CLI_PATH, ["run", "-", ...args], { stdio: ["pipe", "ignore", "inherit"] });
  context.after(() => child.kill("SIGKILL"));
  const exit = once(child, "exit");
  // Blank lines exceed the pipe's capacity, so the write completes only once the child reads.
  const { promise, resolve } = Promise.withResolvers();
  child.stdin.write(TRAINING_CSV + "\n".repeat(1 << 20), resolve);
  await promise;
  return { child, exit };
}

describe("output files", { skip: process.platform === "win32", timeout: 4 * TIMEOUT_MS }, () => {
  beforeEach((context) => {
    const directory = fs.mkdtempDisposableSync(join(tmpdir(), "hoeffding-rules-"));
    process.chdir(directory.path);
    context.after(() => {
      process.chdir(tmpdir());
      directory.remove();
    });
    fs.writeFileSync("a.csv", TRAINING_CSV);
    runCli("run", "a.csv", "--min-precision", "0.9", "--save", "model");
  });

  test("an output that is an input or another output is rejected", () => {
    const expectedModel = fs.readFileSync("model");
    fs.linkSync("a.csv", "hard-link");
    fs.symlinkSync("a.csv", "symlink");
    fs.symlinkSync("new", "dangling-symlink");
    for (const args of [
      "run a.csv --save ./a.csv",
      "run a.csv --report hard-link",
      "run a.csv --malformed symlink",
      "run - --save a.csv < a.csv",
      "run a.csv >> a.csv",
      "run a.csv --resume model --malformed model",
      "run a.csv --resume model --report ./model",
      "run a.csv --resume model --save model >> model",
      "run a.csv --save new --report ./new",
      "run a.csv --malformed new --report dangling-symlink",
      "run a.csv --save log > log",
      "predict model a.csv --abstained model",
      "predict model - --abstained a.csv < a.csv",
      "predict model a.csv >> hard-link",
      "export model >> model",
      "cluster a.csv --output symlink",
    ]) {
      assertFailure(`cli ${args}`, /is the same file as/);
    }
    assert.equal(readText("a.csv"), TRAINING_CSV);
    assert.deepEqual(fs.readFileSync("model"), expectedModel);
    assert.ok(!fs.existsSync("new"));
  });

  test("--save may equal --resume, and standard error may equal standard output", () => {
    assertSuccess("cli run a.csv --resume model --save ./model > log 2>&1");
  });

  test("a symbolic link is written through", () => {
    fs.mkdirSync("links");
    fs.writeFileSync("report.html", "old");
    fs.symlinkSync("../report.html", "links/report");
    fs.symlinkSync("../new-model", "links/model");
    assertSuccess("cli run a.csv --report links/report --save links/model; cli export new-model");
    assert.match(readText("report.html"), /<html/);
    assert.equal(fs.readlinkSync("links/report"), "../report.html");
    assert.equal(fs.readlinkSync("links/model"), "../new-model");
  });

  test("an invalid output path is rejected", () => {
    fs.symlinkSync("loop", "loop");
    for (const path of ["loop", ".", "missing/model", "missing/"]) {
      assertFailure(`cli run a.csv --save ${path}`, /must name a file/);
    }
  });

  test("a FIFO is written directly", () => {
    execFileSync("mkfifo", ["fifo"]);
    assertSuccess("timeout 20 cat fifo > copy & cli run a.csv --save fifo && wait $!");
    assertSuccess("cli export copy");
    assert.ok(fs.lstatSync("fifo").isFIFO());
  });

  test("--abstained is complete when standard output is closed early", () => {
    fs.writeFileSync("large.csv", generateCsv(30_000));
    assertSuccess("cli predict model large.csv --abstained expected.csv > scored.csv");
    assertSuccess("cli predict model large.csv --abstained actual.csv | head -1");
    assert.ok(readText("expected.csv").split("\n").length > 10_000);
    assert.equal(readText("actual.csv"), readText("expected.csv"));
  });

  test("a closed standard error does not change the exit status", async () => {
    for (const [inputPath, expectedStatus] of Object.entries({ "a.csv": 0, "missing.csv": 1 })) {
      const stdio = ["ignore", "ignore", "pipe"];
      const child = spawn(CLI_PATH, ["predict", "model", inputPath], { stdio });
      child.stderr.destroy();
      assert.deepEqual(await once(child, "exit"), [expectedStatus, null]);
    }
  });

  test("a new checkpoint is private, and existing permissions are preserved", () => {
    const script = "cli run a.csv --save new-model --report report.html";
    assertSuccess(script);
    assert.deepEqual(["new-model", "report.html"].map(getMode), [0o600, 0o644]);
    fs.chmodSync("new-model", 0o640);
    fs.chmodSync("report.html", 0o600);
    assertSuccess(script);
    assert.deepEqual(["new-model", "report.html"].map(getMode), [0o640, 0o600]);
  });

  for (const [args, lockedPath] of [
    ["--resume model --save model", "model"],
    ["--resume model --save other", "model"],
    ["--save new", "new"],
  ]) {
    test(`run ${args} locks ${lockedPath} until it exits`, async (context) => {
      const { child, exit } = await startRun(context, ...args.split(" "));
      assertFailure(`cli run a.csv --resume model --save ./${lockedPath}`, /Another process/);
      assertFailure(`cli run a.csv --save ${lockedPath}`, /Another process/);
      assertSuccess("cli predict model a.csv && cli run a.csv --resume model");
      child.stdin.end();
      assert.deepEqual(await exit, [0, null]);
      assertSuccess(`cli run a.csv --resume ${lockedPath} --save ${lockedPath}`);
      assert.deepEqual(listTemporaryFiles(), []);
    });
  }

  for (const signal of ["SIGINT", "SIGTERM", "SIGKILL"]) {
    test(`${signal} leaves the checkpoint unchanged and unlocked`, async (context) => {
      const expectedModel = fs.readFileSync("model");
      const { child, exit } = await startRun(context, "--resume", "model", "--save", "model");
      child.kill(signal);
      assert.deepEqual(await exit, [null, signal]);
      assert.deepEqual(fs.readFileSync("model"), expectedModel);
      // SIGKILL cannot be handled, so the next save removes its temporary file.
      assert.equal(listTemporaryFiles().length, signal === "SIGKILL" ? 1 : 0);
      assertSuccess("cli run a.csv --save model");
      assert.deepEqual(listTemporaryFiles(), []);
    });
  }

  test("--malformed with --resume lists the rejected rows", () => {
    fs.writeFileSync("ragged.csv", `${TRAINING_CSV}1,2,yes,extra\n`);
    assertSuccess("cli run ragged.csv --resume model --malformed rejected.csv");
    assert.equal(readText("rejected.csv"), "line,x,noise,label\n602,1,2,yes,extra\n");
  });
});

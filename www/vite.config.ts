import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin, transformWithOxc } from "vite";

const resolveFromRoot = (path: string) => join(import.meta.dirname, "..", path);
const outDir = resolveFromRoot("dist");

/** Allows same-origin resources only. Workers start from a blob URL, so they inherit it. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "img-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** The development server needs inline styles, so only the built page has the policy. */
const contentSecurityPolicyPlugin: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: () => [
    {
      tag: "meta",
      attrs: { "http-equiv": "Content-Security-Policy", content: CONTENT_SECURITY_POLICY },
    },
  ],
};

/** Emits the service worker with its precache manifest, versioned by a hash of the files. */
const serviceWorkerPlugin: Plugin = {
  name: "service-worker",
  apply: "build",
  async writeBundle(_options, bundle) {
    const publicFiles = readdirSync(resolveFromRoot("www/public"));
    const files = [...Object.keys(bundle), ...publicFiles].sort();
    const hash = createHash("sha256");
    for (const file of files) hash.update(readFileSync(join(outDir, file)));
    const manifest = JSON.stringify({ version: hash.digest("hex").slice(0, 16), files });
    const sourcePath = resolveFromRoot("www/offline/service-worker.ts");
    const { code } = await transformWithOxc(readFileSync(sourcePath, "utf8"), sourcePath);
    writeFileSync(
      join(outDir, "service-worker.js"),
      `const PRECACHE_MANIFEST = ${manifest};\n${code}`,
    );
  },
};

export default defineConfig({
  base: "./",
  plugins: [contentSecurityPolicyPlugin, serviceWorkerPlugin],
  resolve: { alias: { "#wasm": resolveFromRoot("pkg/hoeffding_rules.js") } },
  server: { fs: { allow: [resolveFromRoot("")] } },
  build: { outDir, emptyOutDir: true, assetsInlineLimit: 0, modulePreload: false },
});

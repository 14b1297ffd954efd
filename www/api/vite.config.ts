import { join } from "node:path";
import { defineConfig } from "vite";

export default defineConfig({
  build: {
    lib: { entry: "index.ts", formats: ["es"], fileName: "index" },
    outDir: join(import.meta.dirname, "..", "..", "lib"),
    emptyOutDir: true,
    minify: false,
  },
});

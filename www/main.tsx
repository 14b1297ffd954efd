import "./styles/index.css";
import { render } from "preact";
import { App } from "./app.tsx";
import { openSetupLink } from "./state/setup-link.ts";
import { hasUnsavedResults } from "./ui/download-file.ts";

openSetupLink();
addEventListener("hashchange", openSetupLink);
addEventListener("beforeunload", (event) => {
  if (hasUnsavedResults.value) event.preventDefault();
});

const root = document.getElementById("app");
if (root) {
  root.replaceChildren();
  render(<App />, root);
}

if (import.meta.env.PROD && "serviceWorker" in navigator) {
  // Registration fails in some private windows, which only disables offline use.
  navigator.serviceWorker.register("service-worker.js").catch(() => {});
}

// Links that reproduce a run on a generated stream. They never contain file settings or data.

import { getErrorMessage } from "../worker/get-error-message.ts";
import { catalog, parseSetup } from "./setup.ts";
import { activeSetup, openStream, pageError } from "./store.ts";

const SETUP_PARAMETER = "setup";

/** Encodes the setup in the URL fragment, which browsers do not send to the host. */
export function createSetupLink(): string {
  const url = new URL(location.href);
  url.hash = new URLSearchParams({
    [SETUP_PARAMETER]: JSON.stringify({ ...activeSetup.value, file: undefined }),
  }).toString();
  return url.href;
}

/** Starts the run encoded in the page's URL, or else the first sample. */
export function openSetupLink() {
  const json = new URLSearchParams(location.hash.slice(1)).get(SETUP_PARAMETER);
  let errorMessage: string | undefined;
  try {
    const { stream, ...overrides } = parseSetup(json ?? "{}");
    if (stream) return openStream(stream, overrides);
  } catch (error) {
    errorMessage = `This link is damaged or cut off, so a sample is shown instead (${getErrorMessage(error)}).`;
  }
  const [firstSample] = catalog.samples;
  if (firstSample) openStream(firstSample.setup);
  pageError.value = errorMessage;
}

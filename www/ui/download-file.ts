import { signal } from "@preact/signals";

/** The browser reads the blob only after the user has closed the save dialog. */
const REVOKE_DELAY_MS = 60_000;

export type FileContent = Blob | string | Uint8Array;

/** Whether leaving the page would lose results from a user's file. */
export const hasUnsavedResults = signal(false);

export function downloadFile(
  fileName: string,
  content: FileContent,
  mediaType = "application/octet-stream",
) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content as BlobPart], { type: mediaType }));
  link.download = fileName;
  link.click();
  hasUnsavedResults.value = false;
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_DELAY_MS);
}

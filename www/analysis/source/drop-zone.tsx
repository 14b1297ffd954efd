import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { hasSavedModelName, openSavedModel } from "../../state/saved-model.ts";
import { openDataFile } from "../../state/store.ts";
import { FileButton } from "../../ui/file-button.tsx";

const openFile = (file: File) =>
  hasSavedModelName(file) ? openSavedModel(file) : openDataFile(file);

/** Opens a file that is selected here, or dropped or pasted anywhere on the page. */
export function DropZone() {
  const isDragging = useSignal(false);

  useEffect(() => {
    const abortController = new AbortController();
    const addWindowListener = <EventName extends keyof WindowEventMap>(
      eventName: EventName,
      listener: (event: WindowEventMap[EventName]) => void,
    ) => addEventListener(eventName, listener, { signal: abortController.signal });

    addWindowListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      isDragging.value = true;
    });
    addWindowListener("dragleave", () => {
      isDragging.value = false;
    });
    addWindowListener("drop", (event) => {
      isDragging.value = false;
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      openFile(file);
    });
    addWindowListener("paste", (event) => {
      const file = getPastedFile(event);
      if (file) openFile(file);
    });
    return () => abortController.abort();
  }, []);

  return (
    <div class={isDragging.value ? "drop-zone row dragging" : "drop-zone row"}>
      <FileButton label="Open a data file" primary onSelect={openFile} />
      <FileButton label="Open saved rules" onSelect={openSavedModel} />
      <p class="hint">Or drop a CSV, Excel or ARFF file, or paste cells</p>
    </div>
  );
}

function getPastedFile({ target, clipboardData }: ClipboardEvent): File | undefined {
  const isTextInput = target instanceof Element && target.matches("input:read-write, textarea");
  if (isTextInput || !clipboardData) return undefined;
  // Spreadsheets copy an image of the cells as well as their text, so text takes precedence.
  const text = clipboardData.getData("text/plain");
  return text.trim().includes("\n") ? new File([text], "Pasted cells") : clipboardData.files[0];
}

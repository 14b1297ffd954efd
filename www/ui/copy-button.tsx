import { useSignal } from "@preact/signals";

const FEEDBACK_DURATION_MS = 2000;

interface CopyButtonProps {
  label: string;
  getText: () => string | Promise<string>;
}

/** Copies text to the clipboard, and briefly displays whether that succeeded. */
export function CopyButton({ label, getText }: CopyButtonProps) {
  const feedback = useSignal<string>();
  async function copyText() {
    try {
      await navigator.clipboard.writeText(await getText());
      feedback.value = "Copied";
    } catch {
      feedback.value = "Could not copy";
    }
    setTimeout(() => {
      feedback.value = undefined;
    }, FEEDBACK_DURATION_MS);
  }
  return (
    <button type="button" class="borderless small" aria-live="polite" onClick={copyText}>
      {feedback.value ?? label}
    </button>
  );
}

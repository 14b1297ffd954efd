import type { ComponentChildren } from "preact";
import "./scroll-area.css";

/** A keyboard-scrollable container for content that may overflow. */
export function ScrollArea({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: keyboard scrolling requires focus
    <section class="scroll-area" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

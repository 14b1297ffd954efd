import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { GLOSSARY, type GlossaryKey } from "./glossary.ts";
import "./glossary-term.css";

interface GlossaryTermProps {
  term: GlossaryKey;
  /** The text to display, if it differs from `term`. */
  children?: ComponentChildren;
}

/** A technical term that opens its definition in a popover. */
export function GlossaryTerm({ term, children = term }: GlossaryTermProps) {
  const popoverId = useId();
  return (
    <>
      <button type="button" class="glossary-term" popovertarget={popoverId}>
        {children}
      </button>
      <span id={popoverId} class="glossary-definition" popover="auto">
        {GLOSSARY[term]}
      </span>
    </>
  );
}

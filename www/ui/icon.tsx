const ICON_PATHS = {
  play: "M4.5 2.5v11l9-5.5z",
  pause: "M5 3v10M11 3v10",
  step: "M3.5 3v10l7-5zM13 3v10",
  stop: "M4 4h8v8H4z",
  reset: "M2.7 6.5a5.5 5.5 0 1 1 .3 4M2.5 2.5v4h4",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  lock: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
};

export type IconName = keyof typeof ICON_PATHS;

/** A decorative icon. The adjacent text provides the accessible name. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg
      aria-hidden="true"
      viewBox="0 0 16 16"
      width="14"
      height="14"
      fill="none"
      stroke="currentColor"
      stroke-width="1.7"
      stroke-linecap="round"
      stroke-linejoin="round"
    >
      <path d={ICON_PATHS[name]} />
    </svg>
  );
}

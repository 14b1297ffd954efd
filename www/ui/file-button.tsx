import "./file-button.css";

interface FileButtonProps {
  label: string;
  primary?: boolean;
  onSelect: (file: File) => void;
}

/** A file input styled as a button. */
export function FileButton({ label, primary, onSelect }: FileButtonProps) {
  return (
    <label class={primary ? "button file-button primary" : "button file-button"}>
      {label}
      <input
        type="file"
        class="visually-hidden"
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          // Without this, selecting the same file again would fire no change event.
          currentTarget.value = "";
          if (file) onSelect(file);
        }}
      />
    </label>
  );
}

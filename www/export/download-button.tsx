import type { ComponentChildren } from "preact";
import { downloadFile, type FileContent } from "../ui/download-file.ts";
import { Icon, type IconName } from "../ui/icon.tsx";

interface DownloadButtonProps {
  fileName: string;
  getContent: () => FileContent | Promise<FileContent>;
  icon?: IconName;
  onError?: (error: unknown) => void;
  children: ComponentChildren;
}

/** Calls `getContent` on click, and downloads the result. */
export function DownloadButton({
  fileName,
  getContent,
  icon = "download",
  onError,
  children,
}: DownloadButtonProps) {
  const downloadContent = async () => downloadFile(fileName, await getContent());
  return (
    <button type="button" onClick={() => downloadContent().catch(onError)}>
      <Icon name={icon} />
      {children}
    </button>
  );
}

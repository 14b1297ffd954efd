/** Strips the extension and any suffix that the page added, so that downloads can reuse the name. */
export function getFileStem(fileName: string): string {
  return fileName.replace(/(-private|-rules)?\.\w+(\.gz)?$/, "");
}

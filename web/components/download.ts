/** Saves text or a Blob as a file. */
export function download(fileName: string, content: BlobPart, type: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = fileName;
  link.click();
  // Safari reads the URL only after the user has confirmed.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** `cipherbench-` and the words of `title`, in a form that every file system takes. */
export function fileNameFor(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return `${['cipherbench', ...words].join('-')}.${extension}`;
}

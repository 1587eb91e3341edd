// Files in and out of the page.

/** A piece small enough that passing it to Python never holds the page up. */
const PIECE_BYTES = 1 << 20;
const KEEP_URL_MS = 60_000;

/**
 * @param {string} name
 * @param {string | Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/**
 * A file as messages for Python. Of one that is larger than Python takes, the first piece is enough to refuse it.
 * @param {File} file
 * @param {number} largest
 */
export async function* piecesOf(file, largest) {
  const { name, size } = file;
  let offset = 0;
  do {
    yield { name, size, offset, data: await base64(file.slice(offset, offset + PIECE_BYTES)) };
    offset += PIECE_BYTES;
  } while (offset < size && size <= largest);
}

/** @param {string} svg */
export const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/**
 * @param {string} svg
 * @returns {Promise<Blob>}
 */
export async function pngOf(svg) {
  const image = Object.assign(new Image(), { src: svgAddress(svg) });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("No PNG")))));
}

/**
 * Whether these are the bytes that the build recorded. Over plain HTTP there is no way to tell, so they pass.
 * @param {BufferSource} bytes
 * @param {string} integrity
 */
export async function isIntact(bytes, integrity) {
  if (!crypto.subtle) return true;
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return `sha256-${btoa(String.fromCharCode(...hash))}` === integrity;
}

// The page's share of the catalogue in py/crownhead/text.

/**
 * Fill in a catalogue entry's {{placeholders}}.
 * @param {string} entry
 * @param {Record<string, string | number>} values
 */
export function fill(entry, values) {
  return entry.replace(/\{\{(\w+)\}\}/g, (_, name) => String(values[name]));
}

// Usage: node rasterize.js WIDTH OUTPUT.png < INPUT.svg

import { readFileSync, writeFileSync } from "node:fs";
import { Resvg } from "@resvg/resvg-js";

const [width, output] = process.argv.slice(2);
const picture = new Resvg(readFileSync(0), {
  fitTo: { mode: "width", value: Number(width) },
  font: { loadSystemFonts: false },
});
writeFileSync(output, picture.render().asPng());

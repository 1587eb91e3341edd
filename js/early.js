// The build adds this to the page as an async script, so that Python need not wait for the styles and the first drawing.

import { launchEarly } from "./launch.js";

launchEarly();

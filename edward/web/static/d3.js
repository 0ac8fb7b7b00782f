// The d3 bundle is not a module: loading it sets a global.
import "./lib/d3/dist/d3.min.js";

export default globalThis.d3;

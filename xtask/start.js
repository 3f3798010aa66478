// Builds the site, serves it on this computer, and prints its address.

import "./build.js";

const { context } = await import("esbuild");
const server = await context({});
const port = process.env.PORT ? { port: Number(process.env.PORT) } : {};
const address = await server.serve({ servedir: "dist/site", host: "127.0.0.1", ...port });
console.log(`\nQscape is at http://127.0.0.1:${address.port}/ (Ctrl+C stops it)`);

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Serves a folder and some made-up `pages` on this computer, with no CORS headers. `posted` gives the first POST. */
export async function serve(folder, pages = {}, headers = {}) {
  let receive;
  const posted = new Promise((resolve) => (receive = resolve));
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    if (request.method === "POST") receive(await text(request));
    const body = pages[path] ?? (await readFile(join(folder, path)).catch(() => undefined));
    response
      .writeHead(body === undefined ? 404 : 200, {
        "content-type": TYPES[extname(path)] ?? "text/plain",
        ...headers,
      })
      .end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return { address: `http://127.0.0.1:${server.address().port}`, posted };
}

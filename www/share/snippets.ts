// The pieces of HTML that Share hands out, and the addresses that they need.

import type { Attributes } from "./link.js";

/** The build wraps the whole script in a function of this name, and gives it its release. */
declare const qscapeScript: (release: string) => void;
declare const qscapeRelease: string;

const scriptAddress = (document.currentScript as HTMLScriptElement | null)?.src ?? "";

/** The folder of the site: from the `site` attribute, or else from a script that the site hosts. */
export function siteOf(element: Element): URL | undefined {
  const given =
    element.getAttribute("site") ?? scriptAddress.match(/^(.*\/)releases\/\w+\/qscape\.js$/)?.[1];
  const address =
    given === undefined ? null : URL.parse(given.replace(/\/?$/, "/"), element.baseURI);
  return address && /^(https?|file):$/.test(address.protocol) ? address : undefined;
}

export const releaseFile = (site: URL, name: string): string =>
  new URL(`releases/${qscapeRelease}/${name}`, site).href;

/** In single quotes, where JSON stays readable. */
const quoted = (text: string) =>
  `'${text.replace(/[&<>']/g, (letter) => `&#${letter.charCodeAt(0)};`)}'`;

function tag(attributes: Attributes): string {
  return `<q-scape ${Object.entries(attributes)
    .map(([name, value]) => `${name}=${quoted(value)}`)
    .join(" ")}></q-scape>`;
}

export function twoLines(attributes: Attributes, site: URL | undefined): string {
  return `<script src="${site ? releaseFile(site, "qscape.js") : "qscape.js"}"></script>\n${tag(attributes)}`;
}

export function frame(hash: string, site: URL, height: number): string {
  return `<iframe src="${releaseFile(site, "embed.html")}${hash.replaceAll("&", "&amp;")}" title="Qscape" width="100%" height="${height}" allow="fullscreen"></iframe>`;
}

/** A page that holds the script itself, and so needs nothing else. */
export function offlinePage(attributes: Attributes): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Qscape</title>
<main>${tag(attributes)}</main>
<script>(${qscapeScript})("${qscapeRelease}")</script>
</html>
`;
}

// Holds the build to the oldest browsers in package.json. esbuild sees to the syntax. Here, every
// name that the script uses is looked up in MDN's table of what each browser has.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { transformSync } from "esbuild";
import { oldestBrowsers } from "../../xtask/browsers.js";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The code looks whether the browser has these before it uses them. */
const GUARDED = ["Symbol.dispose", "checkVisibility", "showPopover"];

const isAtMost = (version, limit) =>
  version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

const isEverywhere = ({ __compat }) =>
  oldestBrowsers.every(({ name, version }) =>
    [__compat.support[name]]
      .flat()
      .some(
        ({ version_added: since, flags, prefix, alternative_name }) =>
          since && !flags && !prefix && !alternative_name && isAtMost(since, version),
      ),
  );

const features = (group) => Object.entries(group).filter(([, feature]) => feature.__compat);
const tooNew = (group) => features(group).flatMap(([name, it]) => (isEverywhere(it) ? [] : [name]));

/** Patterns for whatever some supported browser lacks. Trying them all would take half a minute. */
function forbidden(code) {
  const isNamed = (name) => code.includes(name);
  const globals = { ...mdn.api, ...mdn.javascript.builtins };
  const members = features(globals).flatMap(([owner, feature]) =>
    features(feature).map(([name, member]) => ({
      owner,
      name: name.replace(/_static$/, ""),
      isOld: isEverywhere(member),
      isOwnerOld: isEverywhere(feature),
    })),
  );
  const late = members.filter(
    ({ isOld, isOwnerOld, name }) => isOwnerOld && !isOld && isNamed(name),
  );
  const oldNames = new Set(members.filter(({ isOld }) => isOld).map(({ name }) => name));
  const { properties, selectors, types } = mdn.css;
  return [
    ...tooNew(globals)
      .filter(isNamed)
      .map((name) => (/^[A-Z]/.test(name) ? `new ${name}\\(` : `\\b${name}\\(`)),
    ...late.map(({ owner, name }) => `\\b${owner}\\.${name}\\b`),
    // The owner of a method cannot be seen in the text, so any old method of that name excuses it.
    ...late.filter(({ name }) => !oldNames.has(name)).map(({ name }) => `\\.${name}\\(`),
    ...tooNew(properties)
      .filter(isNamed)
      .map((name) => `[{;] ${name}: `),
    ...tooNew(selectors)
      .filter((name) => !name.startsWith("-"))
      .map((name) => `:${name}[ (][^\\n]{0,80}\\{ `),
    ...tooNew(types.color).map((name) => `[ :]${name}\\(`),
  ];
}

function tooNewIn(code) {
  const uses = code.match(new RegExp(forbidden(code).join("|"), "g")) ?? [];
  const names = uses.map((use) => use.match(/[a-z][\w.-]*(?: [A-Z]\w+)?/i)[0]);
  const isOwn = (name) =>
    new RegExp(`[{},;]${name}(:|\\([^()]*\\)\\{)|"${name}",|function ${name}\\(`).test(code);
  return [...new Set(names)].filter((name) => !GUARDED.includes(name) && !isOwn(name));
}

test("the oldest browsers were all out by the end of 2023", () => {
  for (const { name, version } of oldestBrowsers)
    assert.ok(mdn.browsers[name].releases[version].release_date < "2023-12-20", name);
});

test("the check knows what is too new", () => {
  const code = "URL.parse(a); a.toBase64(); Object.groupBy(a); a.at(0)";
  assert.deepEqual(tooNewIn(`${code}; css\`p { field-sizing: content }\``), [
    "URL.parse",
    "toBase64",
    "Object.groupBy",
    "field-sizing",
  ]);
});

for (const file of ["dist/qscape.js", "dist/site/address.js", "dist/site/frame.js"]) {
  const code = readFileSync(file, "utf8").replace(/"[\w+/=]{1000,}"/, '""');

  test(`${file} uses nothing that a supported browser lacks`, () => {
    assert.deepEqual(tooNewIn(code), []);
    const target = oldestBrowsers.map(({ name, version }) => name + version);
    assert.equal(transformSync(code, { target }).code, transformSync(code).code);
  });
}

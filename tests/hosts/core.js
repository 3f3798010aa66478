// The core tests, run inside a page so that any browser can take them. They report by POST.

const results = [];
const frames = async (count) => {
  for (let left = count; left > 0; left--) await new Promise(requestAnimationFrame);
};
const colours = (canvas) =>
  new Set(
    new Uint32Array(
      canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
    ),
  ).size;

async function check(name, holds) {
  results.push({ name, outcome: await holds().catch((error) => String(error)) });
}

async function show(attributes) {
  document.body.innerHTML = `<q-scape ${attributes}></q-scape>`;
  const element = document.querySelector("q-scape");
  await element.ready;
  const find = (selector) => element.shadowRoot.querySelector(selector);
  const press = async (name) => {
    find(`[aria-label="${name}"]`).click();
    await frames(20);
  };
  return { element, find, press };
}

addEventListener("qscape-error", ({ detail }) =>
  results.push({ name: "no error", outcome: detail.message }),
);
addEventListener("error", ({ message }) =>
  results.push({ name: "no exception", outcome: message }),
);
await Qscape.init();

for (const { config, state, action, answers } of await (await fetch("bits.json")).json()) {
  await check(`native bits, saved and loaded: ${JSON.stringify(config)}`, async () => {
    const first = new Qscape.Lab(config);
    first.advance(first.stats().totalSteps - 2);
    const lab = Qscape.Lab.load(first.save());
    lab.run();
    return lab.q(state, action) === answers[0] && lab.value(state) === answers[1];
  });
}

await check("the car is solved in the page", async () => {
  const { element, find } = await show('seed="1" autoplay speed="max"');
  await new Promise((resolve) => element.addEventListener("qscape-done", resolve));
  await frames(5);
  return find(".sentence").textContent.includes("Solved");
});

for (const { name } of Qscape.presets()) {
  await check(`${name} steps, goes back, and draws`, async () => {
    const { element, find, press } = await show(
      `preset="${name}" seed="1" start-at="100" panels="world surface steps charts"`,
    );
    for (const button of ["Step", "Back", "Next line"]) await press(button);
    const canvases = [...element.shadowRoot.querySelectorAll("canvas")];
    return (
      element.lab.stats().step === 101 &&
      find(".equation").textContent.includes("s =") &&
      canvases.every((canvas) => colours(canvas) > 5)
    );
  });
}

await check("Share makes a link", async () => {
  const { find, press } = await show('site="." panels="world"');
  await press("Share");
  return find("dialog").open && find("textarea").value.includes("#v=1");
});

await fetch("results", { method: "POST", body: JSON.stringify(results) });

import config from "../browser/playwright.config.js";

export default { ...config, timeout: 900_000, workers: 1 };

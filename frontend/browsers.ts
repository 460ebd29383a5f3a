/** The oldest browsers that the page supports. The build and a test hold the code to them. */
export const OLDEST_BROWSERS = { safari: "16.4", chrome: "111", firefox: "121" };

export const BUILD_TARGETS = Object.entries(OLDEST_BROWSERS).map((browser) => browser.join(""));

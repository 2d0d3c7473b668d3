// Repeating work, but only while someone can see the page.

const RETRY_MS = 1000;

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export async function untilVisible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

/** One turn at a time, so that requests never pile up. */
export async function repeatWhileVisible(intervalMs, turn, onFailure = () => {}) {
  for (;;) {
    await untilVisible();
    try {
      await Promise.all([turn(), sleep(intervalMs)]);
    } catch (error) {
      onFailure(error);
      await sleep(RETRY_MS);
    }
  }
}

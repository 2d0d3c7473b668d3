// Zoom's caption address. It is a credential, so the page never keeps or shows it once it is sent.

import { get, post } from "./api.js";
import { byId, element, onSubmit, redraw, reveal } from "./dom.js";
import { say } from "./language.js";
import { attempt, onPress, success, warning } from "./notes.js";
import { repeatWhileVisible } from "./pace.js";

const INTERVAL_MS = 1000;
const box = byId("zoom-url");

function show({ enabled, state, problem }) {
  reveal({ "zoom-stop": enabled }, box);
  redraw(byId("zoom-state"), state, () => [
    state === "connecting" && say(element("p"), "zoomConnecting"),
    state === "on" && success("zoomOn"),
  ]);
  // Under the picture, because the signer is seldom looking at the settings when it happens.
  redraw(byId("zoom-problem"), problem, () => [problem && warning("zoomTrouble", {}, problem)]);
}

async function connect() {
  show(await post("/zoom", { url: box.value }));
  box.value = "";
}

onSubmit(byId("zoom"), () => attempt(connect, "zoomRefused"));
onPress("zoom-stop", async () => show(await post("/zoom", { url: null })));
repeatWhileVisible(INTERVAL_MS, async () => show(await get("/zoom")));

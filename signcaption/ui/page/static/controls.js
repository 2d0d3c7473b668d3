// The buttons under the picture, and the box for typing a caption.

import { post } from "./api.js";
import { byId, icon, onSubmit } from "./dom.js";
import { phrase } from "./language.js";
import { live, watch } from "./live.js";
import { attempt, notify, onPress, success, warning } from "./notes.js";

const webcamIsOff = ({ status }) => status.camera_mode === "off" || status.state === "standby";

watch(
  ({ status }) => status.paused,
  (paused) => byId("pause").replaceChildren(icon(paused ? "play" : "pause"), phrase(paused ? "resume" : "pause")),
);
watch(webcamIsOff, (off) => byId("camera-switch").replaceChildren(icon("camera"), phrase(off ? "turnOn" : "turnOff")));

onPress("pause", () => post(live.status.paused ? "/resume" : "/pause"));
onPress("clear", () => post("/clear"));
onPress("camera-switch", () => post("/camera", { mode: webcamIsOff(live) ? "on" : "off" }));
onPress("undo", async () => {
  const { text } = await post("/undo");
  notify(success(text === null ? "nothingToUndo" : "undone", { word: text }));
});

async function sendTyped() {
  const box = byId("typed");
  const text = box.value;
  // Emptied at once, so that typing on, or a second Enter, sends nothing twice.
  box.value = "";
  if (!text.trim()) return;
  try {
    await post("/captions", { text });
  } catch (error) {
    box.value = text + box.value;
    throw error;
  }
  if (webcamIsOff(live)) notify(warning("typedUnseen"));
}

onSubmit(byId("typing"), () => attempt(sendTyped, "typedRefused"));

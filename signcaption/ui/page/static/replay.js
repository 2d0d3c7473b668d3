// A take as a stick figure, which plays when it is pressed.

import { element, icon } from "./dom.js";
import { drawFigure, SHOULDERS } from "./figure.js";
import { label, phrase } from "./language.js";

const SIZE = 280;
const SHOULDER_WIDTHS_ACROSS = 2.7;

export function takeButton(number, frames) {
  const canvas = element("canvas", { width: SIZE, height: SIZE });
  const context = canvas.getContext("2d");
  const place = centredOnShoulders(frames);
  const draw = (frame) => {
    context.clearRect(0, 0, SIZE, SIZE);
    drawFigure(context, frame.points, place, SIZE / 90);
  };
  const poster = clearestNearMiddle(frames);
  let playing;

  function play() {
    const began = performance.now();
    const advance = () => {
      const time = frames[0].time + (performance.now() - began) / 1000;
      const frame = frames.find((one) => one.time >= time);
      draw(frame ?? poster);
      if (frame) playing = requestAnimationFrame(advance);
    };
    cancelAnimationFrame(playing);
    advance();
  }

  draw(poster);
  const caption = element("span", {}, icon("play"), phrase("take", { number }));
  return label(element("button", { className: "take", onclick: play }, canvas, caption), "playTake", { number });
}

function clearestNearMiddle(frames) {
  const third = Math.floor(frames.length / 3);
  const seen = (frame) => frame.points.filter(Boolean).length;
  return frames.slice(third, frames.length - third).reduce((best, frame) => (seen(frame) > seen(best) ? frame : best));
}

function centredOnShoulders(frames) {
  const { aspect, points } = frames.find((frame) => SHOULDERS.every((index) => frame.points[index]));
  const [[leftX, leftY], [rightX, rightY]] = SHOULDERS.map((index) => points[index]);
  const scale = SIZE / SHOULDER_WIDTHS_ACROSS / Math.hypot((leftX - rightX) * aspect, leftY - rightY);
  return ([x, y]) => [
    SIZE / 2 + (x - (leftX + rightX) / 2) * aspect * scale,
    0.55 * SIZE + (y - (leftY + rightY) / 2) * scale,
  ];
}

// Draws the 75 points of docs/sign-format.md as a stick figure.

export const SHOULDERS = [11, 12];
const EARS = [7, 8];
const HEAD_RADII_IN_SHOULDER_WIDTHS = [0.24, 0.3];
const BODY = [[15, 13, 11, 12, 14, 16], [11, 23], [12, 24]];
const FINGERS = [[0, 1, 2, 3, 4], [0, 5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16], [0, 17, 18, 19, 20], [5, 9, 13, 17]];
const HANDS = [33, 54].flatMap((first) => FINGERS.map((finger) => finger.map((point) => first + point)));

/** `place` turns a point into pixels. */
export function drawFigure(context, points, place, lineWidth) {
  const placed = points.map((point) => point && place(point));
  const body = lines(BODY, placed);
  const [ears, shoulders] = [EARS, SHOULDERS].map((pair) => pair.map((index) => placed[index]));
  if ([...ears, ...shoulders].every(Boolean)) body.addPath(head(ears, shoulders));
  context.lineCap = context.lineJoin = "round";
  stroke(context, body, "#e9f0ee", lineWidth);
  stroke(context, lines(HANDS, placed), "#5cf2d9", lineWidth);
}

/** Sized by the shoulders, because the ears close up when the head turns. */
function head([leftEar, rightEar], [left, right]) {
  const radii = HEAD_RADII_IN_SHOULDER_WIDTHS.map((share) => share * Math.hypot(left[0] - right[0], left[1] - right[1]));
  const path = new Path2D();
  path.ellipse((leftEar[0] + rightEar[0]) / 2, (leftEar[1] + rightEar[1]) / 2, ...radii, 0, 0, 2 * Math.PI);
  return path;
}

function lines(chains, placed) {
  const path = new Path2D();
  for (const chain of chains) {
    const seen = chain.map((index) => placed[index]);
    seen.forEach((point, index) => point && (seen[index - 1] ? path.lineTo(...point) : path.moveTo(...point)));
  }
  return path;
}

/** The dark edge keeps a line visible on any wall. */
function stroke(context, path, colour, lineWidth) {
  Object.assign(context, { strokeStyle: "#000a", lineWidth: 1.8 * lineWidth }).stroke(path);
  Object.assign(context, { strokeStyle: colour, lineWidth }).stroke(path);
}

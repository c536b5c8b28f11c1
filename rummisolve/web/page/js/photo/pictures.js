// Scale down, annotate and crop photos in the browser. Safari has little memory for canvases, so the marks are SVG.

import { h, svg } from "../dom.js";

/** @typedef {import("../types.js").Outline} Outline */
/** @typedef {{url: string | null, size: [number, number]}} Picture Outlines are in pixels of `size`. */
/** @typedef {{tile: string, outline: Outline, isDoubtful: boolean, isWrong: boolean, number: string, onclick: () => void}} Mark */

const LONGEST_SIDE = 2000;

/** Scale a photo down for upload. Returns null if the browser cannot decode it. @param {File} file @returns {Promise<Blob | null>} */
export async function smaller(file) {
  const [image, canvas] = [h("img", { src: URL.createObjectURL(file) }), h("canvas")];
  try {
    // A bitmap refuses a file that is cut off, but in Safari 15 only an image is turned as its EXIF data says.
    (await createImageBitmap(file)).close();
    await image.decode();
    const { naturalWidth: width, naturalHeight: height } = image;
    const scale = Math.min(LONGEST_SIDE / Math.max(width, height), 1);
    Object.assign(canvas, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    Object.assign(pen, { fillStyle: "#727272", imageSmoothingQuality: "high" });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
  } catch {
    return null;
  } finally {
    URL.revokeObjectURL(image.src);
    canvas.width = canvas.height = 0; // frees its memory at once
  }
}

/** The photo, and a function that draws each tile's outline and name, and each row's `number`, over it.
 * @param {Picture} picture */
export function overview(picture) {
  const [layer, [width, height]] = [svg("g", {}), picture.size];
  const look = { class: "photo", role: "img", "aria-label": "The photo, with its tiles marked" };
  const element = svg("svg", { ...look, viewBox: `0 0 ${width} ${height}` }, imageOf(picture), layer);
  /** @param {Mark[]} marks */
  const mark = (marks) => layer.replaceChildren(...marks.map(markOf), ...marks.map(numberOf));
  return { element, mark };
}

/** @param {Mark} mark */
function markOf({ tile, outline, isDoubtful, isWrong, onclick }) {
  const side = widthOf(outline);
  const [x, y] = middleOf([...outline, ...outline.slice(2), ...outline.slice(2)]); // clear of the number
  const name = svg("text", { x, y: y + side * 0.15, "font-size": side * 0.42, "stroke-width": side * 0.12 }, tile);
  const kind = isDoubtful ? "doubtful" : isWrong ? "wrong" : "sure";
  return Object.assign(svg("g", {}, trace(outline, kind, kind === "sure" ? 0.05 : 0.16), name), { onclick });
}

/** @param {Mark} mark */
function numberOf({ outline, number }) {
  const [side, [[x, y]]] = [widthOf(outline), outline];
  return svg(
    "text",
    { class: "row", x, y: y + side * 0.2, "font-size": side * 0.55, "stroke-width": side * 0.25 },
    number,
  );
}

/** One tile, upright, with what is around it. @param {Picture} picture @param {Outline} outline */
export function closeUp(picture, outline) {
  const [[leftX, leftY], [rightX, rightY]] = outline;
  const [[x, y], reach] = [middleOf(outline), 1.3 * widthOf(outline)];
  const angle = (Math.atan2(rightY - leftY, rightX - leftX) * 180) / Math.PI;
  const turned = svg(
    "g",
    { transform: `rotate(${-angle} ${x} ${y})` },
    imageOf(picture),
    trace(outline, "doubtful", 0.04),
  );
  const viewBox = [x - reach, y - reach, 2 * reach, 2 * reach].join(" ");
  return svg("svg", { class: "photo", viewBox, "aria-hidden": "true" }, turned);
}

/** @param {Picture} picture */
const imageOf = ({ url, size: [width, height] }) => svg("image", { ...(url && { href: url }), width, height });

/** @param {Outline} outline @param {string} kind @param {number} share of the tile's width */
const trace = (outline, kind, share) =>
  svg("polygon", { class: kind, points: outline.join(" "), "stroke-width": share * widthOf(outline) });

/** @param {Outline} outline */
const widthOf = ([[leftX, leftY], [rightX, rightY]]) => Math.hypot(rightX - leftX, rightY - leftY);

/** @param {[number, number][]} points @returns {[number, number]} */
function middleOf(points) {
  const mean = (/** @type {0 | 1} */ axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

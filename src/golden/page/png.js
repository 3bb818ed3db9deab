// Pixel values for the report. A canvas cannot supply them: it refuses to read a picture from a
// file: address, and it rounds the colour of whatever is not opaque. So each test has a script
// that holds its PNGs as text, and they are decoded here.
"use strict";

/** @typedef {{width: number, height: number, channels: number, rows: Uint8Array}} DecodedPng */

/**
 * What a PNG row filter predicts for a byte, from its neighbours.
 * @param {number} filter
 * @param {number} left
 * @param {number} up
 * @param {number} corner
 * @returns {number}
 */
function predictByte(filter, left, up, corner) {
  if (filter < 3) return filter === 0 ? 0 : filter === 1 ? left : up;
  if (filter === 3) return (left + up) >> 1;
  const guess = left + up - corner;
  return [left, up, corner].reduce((best, next) =>
    Math.abs(guess - next) < Math.abs(guess - best) ? next : best);
}

/**
 * Decodes a PNG as Camber writes it: 8-bit RGB or RGBA, not interlaced.
 * @param {string} base64
 * @returns {Promise<DecodedPng>} Each row keeps its filter byte in front.
 */
async function decodePng(base64) {
  const file = await (await fetch(`data:image/png;base64,${base64}`)).arrayBuffer();
  const fields = new DataView(file);
  const [width, height] = [fields.getUint32(16), fields.getUint32(20)];
  const channels = fields.getUint8(25) === 6 ? 4 : 3;

  const IDAT = 0x49444154;
  const parts = [];
  for (let at = 8; at < file.byteLength; at += 12 + fields.getUint32(at)) {
    const end = at + 8 + fields.getUint32(at);
    if (fields.getUint32(at + 4) === IDAT) parts.push(file.slice(at + 8, end));
  }
  const Inflater = /** @type {any} */ (window).DecompressionStream;
  const stream = /** @type {any} */ (new Blob(parts).stream()).pipeThrough(new Inflater("deflate"));
  const rows = new Uint8Array(await new Response(stream).arrayBuffer());

  const stride = 1 + width * channels;
  for (let start = 0; start < rows.length; start += stride) {
    for (let at = start + 1; at < start + stride; at++) {
      const hasLeft = at - start > channels;
      const left = hasLeft ? rows[at - channels] : 0;
      const up = start ? rows[at - stride] : 0;
      const corner = hasLeft && start ? rows[at - stride - channels] : 0;
      rows[at] += predictByte(rows[start], left, up, corner);
    }
  }
  return { width, height, channels, rows };
}

/**
 * @param {DecodedPng | undefined} pixels
 * @param {number} x
 * @param {number} y
 * @returns {number[] | undefined} Red, green, blue and alpha, if there is such a pixel.
 */
function pixelAt(pixels, x, y) {
  if (!pixels || x < 0 || y < 0 || x >= pixels.width || y >= pixels.height) return undefined;
  const at = y * (1 + pixels.width * pixels.channels) + 1 + x * pixels.channels;
  return [...pixels.rows.subarray(at, at + pixels.channels), 255].slice(0, 4);
}

// What report.js uses.
Object.assign(window, { decodePng, pixelAt });

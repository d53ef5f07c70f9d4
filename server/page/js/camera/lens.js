// This device's camera: opening it, and taking a frame.

import { t } from "../core/words.js";

/** By size alone, a Logitech C920 would be run in its largest mode, at 2 frames a second. */
const WANTED_MODE = { width: { ideal: 2560 }, height: { ideal: 1920 }, frameRate: { ideal: 15 } };
const LONGEST_SIDE = 2560;
const JPEG_QUALITY = 0.85;

/** Holds the last frame that was taken. */
let canvas = document.createElement("canvas");
const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
video.className = "unseen";
document.body.append(video);

/** @type {MediaStreamTrack | null} */
let track = null;
/** Grows when the camera is closed, which may be while it is still opening. */
let request = 0;

/** @param {string} deviceId "" is any, and on a phone the one at its back */
export async function openLens(deviceId) {
  closeLens();
  const ours = request;
  if (!navigator.mediaDevices)
    throw new Error(t("A browser lends its camera only to an https page; scan the code on the laptop."));
  const which = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: "environment" };
  const stream = await navigator.mediaDevices
    .getUserMedia({ video: { ...WANTED_MODE, ...which } })
    .catch(explain);
  if (ours !== request) {
    for (const late of stream.getTracks()) late.stop();
    return deviceId;
  }
  [track] = stream.getVideoTracks();
  video.srcObject = stream;
  await video.play();
  return track?.getSettings().deviceId ?? deviceId;
}

/** @param {HTMLCanvasElement} shown */
export function showFramesOn(shown) {
  canvas = shown;
}

export function frameSize() {
  return [canvas.width, canvas.height];
}

export function closeLens() {
  request++;
  track?.stop();
  track = null;
}

/** Whether the camera has stopped, as it does when a phone is locked or a cable is pulled. */
export function lensHasEnded() {
  return track?.readyState !== "live";
}

/**
 * Each camera's id and name. They have names only once one has been allowed.
 * @returns {Promise<[string, string][]>}
 */
export async function listLenses() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId, label }) => [deviceId, label]);
}

/**
 * Draws what the camera sees, and gives the pen, or null while there is no fresh picture. It is always wide,
 * so a phone may be turned in its stand.
 * @param {HTMLCanvasElement} onto @param {number} longestSide
 */
export function drawFrame(onto, longestSide) {
  const { videoWidth: width, videoHeight: height } = video;
  if (!width || track?.muted) return null;
  if (video.paused) void video.play().catch(() => null);
  const scale = Math.min(1, longestSide / Math.max(width, height));
  onto.width = Math.round(scale * Math.max(width, height));
  onto.height = Math.round(scale * Math.min(width, height));
  const pen = /** @type {CanvasRenderingContext2D} */ (onto.getContext("2d"));
  if (height > width) pen.setTransform(0, -1, 1, 0, 0, onto.height);
  pen.drawImage(video, 0, 0, scale * width, scale * height);
  pen.resetTransform();
  return pen;
}

/** A JPEG, or null while there is no fresh picture. */
export function takeFrame() {
  if (!drawFrame(canvas, LONGEST_SIDE)) return null;
  // Not toBlob, which a hidden tab puts off until it is idle.
  const bytes = atob(canvas.toDataURL("image/jpeg", JPEG_QUALITY).split(",")[1]);
  const jpeg = new Uint8Array(bytes.length);
  for (let index = 0; index < bytes.length; index++) jpeg[index] = bytes.charCodeAt(index);
  return jpeg;
}

/** @param {DOMException} error @returns {never} */
function explain({ name }) {
  throw new Error(
    name === "NotAllowedError"
      ? t("The browser has not been allowed to use the camera; allow it beside the address, and start again.")
      : t(
          "This device has no camera that is free; plug one in, close other programs that use it, and start again.",
        ),
  );
}

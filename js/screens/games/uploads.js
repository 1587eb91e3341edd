// Files and text that are chosen, dropped or pasted while the games screen is on show.

import { piecesOf } from "../../files.js";
import { say } from "../../text.js";
import { notify } from "../../ui/notices.js";

/** @type {Send<"games">} */
let send;
let largest = Number.POSITIVE_INFINITY;
/** One file at a time, so that their pieces do not mix. */
let sending = Promise.resolve();

const onShow = () => document.documentElement.dataset.screen === "games";

/** @param {FileList | null | undefined} files */
export function takeFiles(files) {
  for (const file of files ?? []) {
    sending = sending
      .then(async () => {
        for await (const piece of piecesOf(file, largest)) send("file", piece);
      })
      .catch(() => notify({ text: say("games.unreadable_file", { name: file.name }), stays: true }));
  }
}

/** Say where files go from now on. @type {(to: Send<"games">, largestFile?: number) => void} */
export function acceptFiles(to, largestFile = largest) {
  [send, largest] = [to, largestFile];
}

/** @param {boolean} over */
const showDropping = (over) => document.documentElement.classList.toggle("dropping", over);

document.addEventListener("dragover", (event) => {
  if (!onShow() || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  showDropping(true);
});
document.addEventListener("dragleave", () => showDropping(false));
document.addEventListener("drop", (event) => {
  showDropping(false);
  if (!onShow() || !event.dataTransfer?.files.length) return;
  event.preventDefault();
  takeFiles(event.dataTransfer.files);
});
document.addEventListener("paste", ({ target, clipboardData }) => {
  if (!onShow() || !clipboardData || (target instanceof Element && target.closest("input, textarea"))) return;
  const text = clipboardData.getData("text");
  if (clipboardData.files.length) takeFiles(clipboardData.files);
  else if (text) send("paste", { text });
});

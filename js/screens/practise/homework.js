// Setting puzzles or a lesson for a class. app/practise/homework.py makes its view.

import { html, nothing } from "lit-html";
import printer from "lucide-static/icons/printer.svg";
import poster from "lucide-static/icons/qr-code.svg";
import { say } from "../../text.js";
import { button, icon, linkButton } from "../../ui/buttons.js";
import { dialog } from "../../ui/dialog.js";
import { segments, select } from "../../ui/fields.js";
import { qrCode } from "../../ui/qr-code.js";
import { linkRow } from "../../ui/share.js";

/** @type {(send: Send<"practise">, dimmed: boolean) => unknown} */
export const printButtons = (send, dimmed) => [
  button([icon(printer), say("practise.worksheet")], () => send("worksheet"), { dimmed }),
  button([icon(poster), say("practise.homework.poster")], () => send("worksheet", { poster: true }), { dimmed }),
];

/** @type {Draw<"practise", py.HomeworkView>} */
export function homeworkDialog({ values, options, about, can_change, link }, send) {
  /** @type {Form<keyof typeof values>} */
  const form = { values, change: (name, value) => send("plan", { name, value: String(value) }) };
  const body = html`<div class="homework">
    ${segments(form, "kind", say("practise.homework.kind"), options.kind)}
    ${select(form, "lesson", say("practise.homework.which"), options.lesson)}
    ${select(form, "theme", say("puzzles.theme"), options.theme)}
    ${select(form, "difficulty", say("practise.homework.difficulty"), options.difficulty)}
    ${select(form, "count", say("practise.homework.count"), options.count)}
    ${can_change ? html`<p>${linkButton(say("practise.homework.others"), () => send("others"))}</p>` : nothing}
    ${link ? [linkRow(link), qrCode(link.address, say("practise.homework.code"))] : html`<p role="status">${about}</p>`}
  </div>`;
  return dialog(say("practise.homework.title"), () => send("close"), body, printButtons(send, !link));
}

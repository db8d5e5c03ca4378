// The work page: which item is on the desk, and what each command does to it.
import { byId } from "../ui/dom.js";
import { connectControls } from "./controls.js";
import { drawAnswers, drawPictures, drawQuestion, optionsOnPage, pageCount, preload } from "./desk.js";
import { Outbox } from "./outbox.js";
import { Sheet, UNKNOWN } from "./sheet.js";
import { Stopwatch } from "./stopwatch.js";

const LOOK_FOR_WORK_MS = 15_000;

const { form, leaseUrl, history, store } = JSON.parse(byId("setup").textContent);
const stopwatch = new Stopwatch();
const outbox = new Outbox(store, leaseUrl, { reply, refused, state });
// `history` has been sent, `ahead` has not, and `resumable` was left by going back.
let ahead = [];
let resumable = [];
let desk = null;
let standing = null;
let connection = "saving";

function reply(news, sending) {
  standing = news;
  const met = [...history, ...resumable, ...outbox.waiting(), desk?.assignment ?? {}].map(({ id }) => id);
  ahead = news.assignments.filter(({ id }) => !met.includes(id));
  ahead.forEach(preload);
  byId("done").textContent = `${news.done.toLocaleString("en")} done`;
  if (news.key && desk?.assignment.id === sending.id) showFeedback(news.key);
  else if (!desk) openNext();
}

function refused(reason, sending) {
  const at = history.findIndex(({ id }) => id === sending.id);
  const [assignment] = at < 0 ? [] : history.splice(at, 1);
  if (desk?.assignment.id === sending.id) desk.awaitsKey = false;
  tell(`${assignment ? "Your last answer" : "This answer"} was not taken. ${reason}`);
}

function state(name) {
  connection = name;
  const count = outbox.waiting().length;
  const texts = { saving: "Saving…", saved: "All saved", offline: `Offline; ${count} waiting to be sent`, "signed out": "" };
  byId("saving").textContent = texts[name];
  byId("signed-out").hidden = name !== "signed out";
  if (!desk) draw();
}

function open(assignment) {
  const draft = assignment && outbox.draft(assignment.id);
  desk = assignment && { assignment, sheet: new Sheet(form, assignment, draft?.given), page: 0, allowsUnknown: form.allowsUnknown };
  if (desk) {
    stopwatch.restart(Math.max(draft?.seconds ?? 0, assignment.seconds));
    drawPictures(assignment);
  }
  draw();
}

function openNext() {
  open(resumable.shift() ?? ahead.shift() ?? null);
}

function draw() {
  byId("desk").hidden = !desk;
  byId("rest").hidden = Boolean(desk);
  byId("back").disabled = !history.length;
  for (const id of ["submit", "zoom", "undo"]) byId(id).disabled = !desk;
  byId("skip").disabled = !isEditable();
  byId("badge").hidden = true;
  if (desk) drawDesk();
  else drawRest();
}

function drawDesk() {
  const { assignment, sheet, key } = desk;
  const badge = assignment.isTraining ? "Training" : assignment.revision ? "Correcting an earlier answer" : sheet.prefill.size ? "Pre-filled: check every answer" : "";
  Object.assign(byId("badge"), { textContent: badge, hidden: !badge });
  byId("desk").dataset.assignment = assignment.id;
  byId("submit").classList.toggle("quiet", sheet.firstOpen() >= 0);
  byId("submit-label").textContent = key ? "Continue" : "Submit";
  byId("more").hidden = pageCount(sheet.question) < 2;
  drawQuestion(desk, choose);
  drawAnswers(desk, (index) => move(index - sheet.cursor));
}

function drawRest() {
  const isSettled = connection === "saved" && standing;
  const [title, text] = !isSettled
    ? connection === "saving" ? ["Loading", ""] : ["Waiting for the site", "Your answers are kept in this browser, and will be sent."]
    : standing.code
      ? ["Thank you", "Paste this completion code where you took the task."]
      : ["All done", "There is nothing more for you in this round right now."];
  byId("rest-title").textContent = title;
  byId("rest-text").textContent = text;
  Object.assign(byId("code"), { textContent: standing?.code, hidden: !(isSettled && standing.code) });
}

const tell = (text) => (byId("message").textContent = text);
const isEditable = () => desk && !desk.key && !desk.awaitsKey;

function keepDraft() {
  if (!isEditable()) return;
  outbox.keepDraft(desk.assignment.id, { given: Object.fromEntries(desk.sheet.given), seconds: stopwatch.seconds });
}

function edited(cursorBefore) {
  if (desk.sheet.cursor !== cursorBefore) desk.page = 0;
  tell("");
  keepDraft();
  draw();
}

function choose(value) {
  if (!isEditable() || value === undefined) return;
  const { cursor } = desk.sheet;
  if (desk.sheet.choose(value)) edited(cursor);
  else tell("Your other answers rule that out.");
}

function move(step) {
  if (!desk) return;
  desk.sheet.move(step);
  desk.page = 0;
  draw();
}

function turnPage(step) {
  if (!desk) return;
  const count = pageCount(desk.sheet.question);
  desk.page = (desk.page + step + count) % count;
  draw();
}

function undo() {
  const cursor = desk?.sheet.cursor;
  if (isEditable() && desk.sheet.undo()) edited(cursor);
  else tell("Nothing to undo here. ← goes back an item.");
}

function back() {
  if (!history.length || (desk && !isEditable())) return;
  keepDraft();
  if (desk) resumable.unshift(desk.assignment);
  tell("");
  open(history.pop());
}

function submit() {
  if (desk?.key) {
    tell("");
    return openNext();
  }
  if (!isEditable()) return;
  const { sheet } = desk;
  if (sheet.firstOpen() < 0) return send({ answers: sheet.answers });
  move(sheet.firstOpen() - sheet.cursor);
  tell("This question still needs an answer.");
}

function send(body) {
  const { assignment } = desk;
  keepDraft();
  Object.assign(assignment, { revision: assignment.revision + 1, answers: body.answers ?? {}, seconds: stopwatch.seconds });
  tell("");
  desk.awaitsKey = assignment.isTraining && Boolean(body.answers);
  if (!assignment.isTraining) history.push(assignment);
  outbox.send(assignment, { ...body, revision: assignment.revision, seconds: assignment.seconds });
  if (!desk.awaitsKey) openNext();
}

function showFeedback(key) {
  const { sheet } = desk;
  const wrong = sheet.questions.filter(({ name }) => sheet.answers[name] !== key[name]);
  Object.assign(desk, { key, awaitsKey: false, page: 0 });
  if (wrong.length) sheet.cursor = sheet.questions.indexOf(wrong[0]);
  tell(`${sheet.questions.length - wrong.length} of ${sheet.questions.length} right.${wrong.length ? " The right answer is marked in green." : ""}`);
  draw();
}

connectControls({
  submit,
  undo,
  back,
  move,
  turnPage,
  skip: (reason) => isEditable() && send({ skip: reason }),
  chooseNumber: (index) => desk && choose(optionsOnPage(desk.sheet.question, desk.page)[index]?.name),
  chooseUnknown: () => form.allowsUnknown && choose(UNKNOWN),
});
addEventListener("pagehide", keepDraft);
setInterval(() => desk || document.hidden || standing?.code || outbox.askForWork(), LOOK_FOR_WORK_MS);
for (const { id, body } of outbox.waiting()) {
  Object.assign(history.find((sent) => sent.id === id) ?? {}, body);
}
preload({ pictures: [], options: form.questions.flatMap((question) => optionsOnPage(question, 0)) });
outbox.askForWork();

// The work page: which item is on the desk, and what each command does to it.
import { byId } from "../../ui/dom.js";
import { connectControls } from "./controls.js";
import { drawAnswers, drawNotices, drawPictures, drawQuestion, drawRest, optionsOnPage, pageCount } from "./desk.js";
import { Outbox } from "./outbox.js";
import { isPictureMissing, preload } from "./pictures.js";
import { setup } from "./setup.js";
import { Sheet, UNKNOWN } from "./sheet.js";
import { Stopwatch } from "./stopwatch.js";
import { Store } from "./store.js";

const LOOK_FOR_WORK_MS = 15_000;

const { form } = setup;
const stopwatch = new Stopwatch();
const store = new Store(setup.store);
const outbox = new Outbox(store, setup, { reply, refused, state });
// `history` has been sent, `ahead` has not, and `resumable` was left by going back.
let history = setup.history;
let ahead = [];
let resumable = [];
let desk = null;
let standing = null;
let connection = "saving";

const tell = (text) => (byId("message").textContent = text);
const isEditable = () => desk && !desk.key && !desk.awaitsKey;
const isCorrection = (assignment) => assignment.revision > 0 && !assignment.isTraining;
const without = (assignments, id) => assignments.filter((assignment) => assignment.id !== id);
const picturesOf = ({ pictures, options }) => [...pictures, ...(options ?? []).map((option) => option.picture)];

// A draft is void once its assignment has been answered from somewhere else.
function draftOf(assignment) {
  const draft = store.get("draft", assignment.id);
  return draft?.revision >= assignment.revision ? draft : null;
}

function reply(news, sending) {
  standing = news;
  const met = [...history, ...resumable, ...outbox.waiting(), desk?.assignment ?? {}].map(({ id }) => id);
  ahead = news.assignments.filter(({ id }) => !met.includes(id));
  preload("ahead", ahead.flatMap(picturesOf));
  if ("done" in news) byId("done").textContent = `${news.done.toLocaleString("en")} done`;
  if (sending) acknowledge(news, sending);
  if (desk?.awaitsKey && desk.assignment.id === sending?.id) return news.key ? showFeedback(news.key) : openNext();
  if (news.ended) resumable = [];
  if (!desk || (news.ended && isEditable())) return openNext();
  const fresh = news.assignments.find(({ id }) => id === desk.assignment.id);
  if (fresh && isEditable() && JSON.stringify(fresh.earlier) !== JSON.stringify(desk.assignment.earlier)) open(fresh);
}

function acknowledge({ notice, is_counted: isCounted, revision }, sending) {
  const sent = history.find(({ id }) => id === sending.id);
  if (sent) sent.revision = Math.max(sent.revision, revision);
  if (notice) keepNotice(sending, notice, isCounted);
  else store.remove("notice", sending.id);
}

function refused(error, sending) {
  history = without(history, sending.id);
  keepNotice(sending, error.message, false);
  if (desk?.awaitsKey && desk.assignment.id === sending.id) openNext();
}

function keepNotice({ id, assignment }, text, isCounted) {
  store.set("notice", id, { id, text, isCounted, picture: assignment?.pictures[0] });
}

function dismiss(notice) {
  store.remove("notice", notice.id);
  drawStatus();
}

function state(name) {
  connection = name;
  if (desk) drawStatus();
  else draw();
}

function drawStatus() {
  const notices = store.all("notice");
  const uncounted = notices.filter((notice) => !notice.isCounted).length;
  const hasUnsent = [...resumable, desk?.assignment].some((assignment) => assignment && isCorrection(assignment) && draftOf(assignment));
  const saved = uncounted ? `${uncounted} not counted` : hasUnsent ? "A correction is not sent yet" : "All saved";
  const texts = { saving: "Saving…", saved, offline: `Offline; ${outbox.waiting().length} waiting to be sent`, "signed out": "" };
  byId("saving").textContent = texts[connection];
  byId("signed-out").hidden = connection !== "signed out";
  drawNotices(notices, dismiss);
}

function open(assignment) {
  const draft = assignment && draftOf(assignment);
  desk = assignment && { assignment, sheet: new Sheet(form, assignment, draft?.given), page: 0, allowsUnknown: form.allowsUnknown };
  if (desk) {
    stopwatch.restart(Math.max(draft?.seconds ?? 0, assignment.seconds));
    drawPictures(assignment);
  }
  turnToQuestion();
}

function openNext() {
  open(resumable.shift() ?? ahead.shift() ?? null);
}

// On a phone the page scrolls, and a new question would otherwise begin under the photo.
function turnToQuestion(page = 0) {
  if (desk) desk.page = page;
  draw();
  document.querySelector("main").scrollTop = 0;
}

function draw() {
  byId("desk").hidden = !desk;
  byId("rest").hidden = Boolean(desk);
  byId("back").disabled = !history.length;
  for (const id of ["submit", "zoom", "undo"]) byId(id).disabled = !desk;
  byId("skip").disabled = !isEditable();
  byId("badge").hidden = true;
  if (desk) drawDesk();
  else drawRest({ connection, standing, isCrowd: setup.isCrowd });
  drawStatus();
}

function drawDesk() {
  const { assignment, sheet, key } = desk;
  const badge = assignment.isTraining ? "Training" : isCorrection(assignment) ? "Correcting an earlier answer" : sheet.prefill.size ? "Pre-filled: check every answer" : "";
  Object.assign(byId("badge"), { textContent: badge, hidden: !badge });
  byId("desk").dataset.assignment = assignment.id;
  byId("submit").classList.toggle("quiet", sheet.firstOpen() >= 0);
  byId("submit-label").textContent = key ? "Continue" : "Submit";
  byId("more").hidden = pageCount(sheet.question) < 2;
  drawQuestion(desk, choose);
  drawAnswers(desk, (index) => move(index - sheet.cursor));
}

function keepDraft() {
  if (!isEditable()) return;
  const { assignment, sheet } = desk;
  const isAsSent = JSON.stringify(sheet.answers) === JSON.stringify(new Sheet(form, assignment).answers);
  if (isCorrection(assignment) && isAsSent) return store.remove("draft", assignment.id);
  store.set("draft", assignment.id, { given: Object.fromEntries(sheet.given), seconds: stopwatch.seconds, revision: assignment.revision });
}

function edited(cursorBefore) {
  tell("");
  keepDraft();
  if (desk.sheet.cursor === cursorBefore) draw();
  else turnToQuestion();
}

function choose(value) {
  if (!isEditable() || value === undefined || isPictureMissing()) return;
  const { cursor } = desk.sheet;
  if (desk.sheet.choose(value)) edited(cursor);
  else tell("Your other answers rule that out.");
}

function move(step) {
  if (!desk) return;
  desk.sheet.move(step);
  turnToQuestion();
}

function turnPage(step) {
  if (!desk) return;
  const count = pageCount(desk.sheet.question);
  turnToQuestion((desk.page + step + count) % count);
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
  if (!isEditable() || isPictureMissing()) return;
  const { sheet } = desk;
  if (sheet.firstOpen() < 0) return send({ answers: sheet.answers });
  move(sheet.firstOpen() - sheet.cursor);
  tell("This question still needs an answer.");
}

function send(body) {
  const { assignment } = desk;
  Object.assign(assignment, { revision: assignment.revision + 1, answers: body.answers ?? {}, seconds: stopwatch.seconds });
  tell("");
  desk.awaitsKey = assignment.isTraining && Boolean(body.answers);
  if (!assignment.isTraining) history.push(assignment);
  outbox.send(assignment, { ...body, revision: assignment.revision, seconds: assignment.seconds });
  store.remove("draft", assignment.id);
  if (!desk.awaitsKey) openNext();
}

function showFeedback(key) {
  const { sheet } = desk;
  const wrong = sheet.questions.filter(({ name }) => sheet.answers[name] !== key[name]);
  Object.assign(desk, { key, awaitsKey: false });
  if (wrong.length) sheet.cursor = sheet.questions.indexOf(wrong[0]);
  tell(`${sheet.questions.length - wrong.length} of ${sheet.questions.length} right.${wrong.length ? " The right answer is marked in green." : ""}`);
  turnToQuestion();
}

// After a reload: answers that still wait can be gone back to, and unsent corrections come first.
function resume() {
  for (const { id, assignment } of outbox.waiting()) {
    history = without(history, id);
    if (assignment && !assignment.isTraining) history.push(assignment);
  }
  resumable = history.filter(draftOf);
  history = history.filter((assignment) => !resumable.includes(assignment));
  openNext();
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
preload("options", form.questions.flatMap((question) => optionsOnPage(question, 0).map((option) => option.picture)));
resume();
outbox.askForWork();

// Filters, the list of records, and the keys. Follows transcript.js in one module.

// The list is drawn only where it is in view, which needs rows of one height.
const ROW_HEIGHT = 54;
const STATUS_TESTS = {
  corrected: (record) => record.slips.some((slip) => slip.corrected),
  lucky: (record) => record.right_by_wrong_working,
};

const byId = (id) => document.getElementById(id);
const list = byId("list");
const pane = byId("record");
const filters = ["search", "status", "rule", "part", "group"].map(byId);
let matches = [];
let position = 0;
let slipPosition = -1;

function addOptions(select, values) {
  for (const value of [...new Set(values)].sort()) select.append(new Option(value, value));
}

function searchable(record) {
  const texts = record.passages.map((passage) => passage.text);
  const proofs = record.slips.map((slip) => `${slip.rule} ${slip.message}`);
  return (record.searchable ??= [record.id, record.where, record.group, ...texts, ...proofs].join("\n").toLowerCase());
}

function applyFilters() {
  const [search, status, rule, part, group] = filters.map((filter) => filter.value);
  const wanted = search.trim().toLowerCase();
  const hasStatus = STATUS_TESTS[status] ?? ((record) => !status || record.status === status);
  const fits = (slip) => (!rule || slip.rule === rule) && (!part || slip.part === part);
  matches = data.records.filter(
    (record) =>
      hasStatus(record) &&
      (!group || record.group === group) &&
      (!(rule || part) || record.slips.some(fits)) &&
      (!wanted || searchable(record).includes(wanted)),
  );
  byId("count").value = `${matches.length.toLocaleString("en")} of ${data.records.length.toLocaleString("en")}`;
  show(0);
}

function drawItem(record, index) {
  const slip = record.slips.find((it) => it.counted) ?? record.slips[0];
  const item = element(
    "button",
    `item ${record.status}`,
    element("b", "", record.id ?? record.where),
    slip ? drawMessage(slip) : element("div", "text", record.passages[0]?.text.slice(0, 120) ?? ""),
  );
  item.style.top = `${index * ROW_HEIGHT}px`;
  item.ariaCurrent = String(index === position);
  item.tabIndex = -1;
  item.addEventListener("click", () => show(index));
  return item;
}

function drawList() {
  const first = Math.max(0, Math.floor(list.scrollTop / ROW_HEIGHT) - 5);
  const visible = matches.slice(first, first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 10);
  const rows = element("div", "rows", ...visible.map((record, offset) => drawItem(record, first + offset)));
  rows.style.height = `${matches.length * ROW_HEIGHT}px`;
  list.replaceChildren(rows);
}

function show(index) {
  position = index;
  slipPosition = -1;
  const record = matches[index];
  pane.replaceChildren(...(record ? drawRecord(record) : [element("p", "empty", "No record matches.")]));
  pane.scrollTop = 0;
  // The first slip should be in view without a search for it.
  const proof = pane.querySelector(".proof.slip");
  if (proof && proof.offsetTop + proof.offsetHeight > pane.clientHeight) centre(proof);
  drawList();
  const top = index * ROW_HEIGHT;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight));
}

function centre(proof) {
  pane.scrollTop = proof.offsetTop - pane.clientHeight / 2;
}

function stepRecord(step) {
  if (matches[position + step]) show(position + step);
}

function stepSlip(step) {
  let target = slipPosition + step;
  if (!matches[position]?.slips[target]) {
    let index = position + step;
    while (matches[index]?.slips.length === 0) index += step;
    if (!matches[index]) return;
    show(index);
    target = step > 0 ? 0 : matches[index].slips.length - 1;
  }
  slipPosition = target;
  const proofs = pane.querySelectorAll(".proof");
  proofs.forEach((proof, index) => proof.classList.toggle("current", index === target));
  centre(proofs[target]);
}

const KEYS = new Map([
  ["j", () => stepRecord(1)],
  ["k", () => stepRecord(-1)],
  ["ArrowRight", () => stepRecord(1)],
  ["ArrowLeft", () => stepRecord(-1)],
  ["n", () => stepSlip(1)],
  ["p", () => stepSlip(-1)],
  ["/", () => byId("search").focus()],
]);

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === byId("search")) {
    if (event.key === "Enter" || event.key === "Escape") pane.focus();
  } else if (KEYS.has(event.key)) {
    event.preventDefault();
    document.querySelector("main").scrollIntoView({ block: "nearest" });
    KEYS.get(event.key)();
  }
}

for (const record of data.records) {
  record.slips = record.passages.flatMap(({ part, slips }) => slips.map((slip) => ({ ...slip, part })));
}
addOptions(byId("rule"), data.records.flatMap((record) => record.slips.map((slip) => slip.rule)));
addOptions(byId("group"), data.records.flatMap((record) => record.group ?? []));
byId("ran-out").hidden = !data.ranOut;
byId("status").value = data.records.some((record) => record.status === "flagged") ? "flagged" : "";
for (const filter of filters) filter.addEventListener("input", applyFilters);
for (const [id, key] of Object.entries({ "previous-record": "k", "next-record": "j", "previous-slip": "p", "next-slip": "n" })) {
  byId(id).addEventListener("click", KEYS.get(key));
}
list.addEventListener("scroll", drawList);
window.addEventListener("resize", drawList);
document.addEventListener("keydown", onKey);
applyFilters();

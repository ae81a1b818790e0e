// Draws one record. Everything from a transcript goes in as a text node.

const MATHML = "http://www.w3.org/1998/Math/MathML";
const PART_NAMES = { question: "Question", reasoning: "Reasoning", answer: "Answer" };
const STATUS_NAMES = { flagged: "Slip", clean: "Clean", unchecked: "Nothing checked" };

const data = JSON.parse(document.getElementById("data").textContent);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  for (const child of children) made.append(child);
  return made;
}

function mathNode(tree) {
  if (typeof tree === "string") return tree;
  const [tag, attributes, ...children] = tree;
  const made = document.createElementNS(MATHML, tag);
  for (const [name, value] of Object.entries(attributes || {})) made.setAttribute(name, value);
  for (const child of children) made.append(mathNode(child));
  return made;
}

function formula(number, displayed, source) {
  const math = mathNode(["math", { displaystyle: String(displayed) }, data.formulas[number]]);
  const made = element("span", displayed ? "formula displayed" : "formula", math);
  made.title = source;
  return made;
}

function kindOf(slip) {
  return slip.counted ? "slip" : slip.corrected ? "corrected" : "minor";
}

function highlighted(node, slips) {
  if (!slips.length) return node;
  return element("mark", kindOf(slips.find((slip) => slip.counted) ?? slips[0]), node);
}

function overlapping(slips, start, end) {
  return slips.filter((slip) => slip.start < end && start < slip.end);
}

// Offsets count code points, as Python's do, so `characters` is the text split into those.
function drawText(characters, start, end, math, slips) {
  const text = element("div", "text");
  text.dir = "auto";
  const addProse = (from, to) => {
    const edges = slips.flatMap((slip) => [slip.start, slip.end]).filter((at) => from < at && at < to);
    for (const edge of [...new Set([...edges, to])].sort((a, b) => a - b)) {
      if (edge > from) text.append(highlighted(characters.slice(from, edge).join(""), overlapping(slips, from, edge)));
      from = edge;
    }
  };
  let at = start;
  for (const [from, to, number, displayed] of math.filter(([from]) => start <= from && from < end)) {
    addProse(at, from);
    const typeset = formula(number, displayed, characters.slice(from, to).join(""));
    text.append(highlighted(typeset, overlapping(slips, from, to)));
    // A displayed formula ends its line by itself.
    at = displayed && (characters[to] === "\n" || characters[to] === " ") ? to + 1 : to;
  }
  addProse(at, end);
  return text;
}

function drawMessage(slip) {
  const characters = Array.from(slip.message);
  return drawText(characters, 0, characters.length, slip.math, []);
}

function drawProof(slip) {
  const tag = slip.corrected ? "corrected by the model" : slip.severity;
  const proof = element(
    "aside",
    `proof ${kindOf(slip)}`,
    element("div", "about", element("b", "", tag), slip.rule),
    drawMessage(slip),
  );
  if (slip.fix) proof.append(element("p", "fix", element("del", "", slip.fix[0]), " → ", element("ins", "", slip.fix[1])));
  return proof;
}

// Lines with a slip get a row of their own, so that the proof stands level with them.
function rowsOf(characters, { math, slips }) {
  const unbroken = new Uint8Array(characters.length);
  for (const [start, end] of [...math, ...slips.map((slip) => [slip.start, slip.end])]) unbroken.fill(1, start, end);
  const rows = [];
  let start = 0;
  for (let end = 1; end <= characters.length; end++) {
    if (end < characters.length && (characters[end - 1] !== "\n" || unbroken[end - 1])) continue;
    const here = overlapping(slips, start, end);
    const last = rows.at(-1);
    if (last && !here.length && !last.slips.length) last.end = end;
    else rows.push({ start, end, slips: here });
    start = end;
  }
  return rows;
}

function drawPassage(passage) {
  const characters = Array.from(passage.text.trimEnd());
  const leading = passage.text.length - passage.text.replace(/^[\r\n]+/, "").length;
  const section = element("section", passage.part, element("h3", "", PART_NAMES[passage.part]));
  for (const { start, end, slips } of rowsOf(characters, passage)) {
    const text = drawText(characters, Math.max(start, leading), end, passage.math, slips);
    section.append(element("div", "row", text, element("div", "proofs", ...slips.map(drawProof))));
  }
  return section;
}

function drawRecord(record) {
  const facts = [record.where, record.group, `${record.checked} of ${record.checked + record.unchecked} claims checked`];
  if (typeof record.answer_right === "boolean") facts.push(record.answer_right ? "right answer" : "wrong answer");
  const badge = element("span", `badge ${record.status}`, STATUS_NAMES[record.status]);
  const heading = element(
    "header",
    "",
    element("h2", "", record.id ?? record.where, badge),
    element("p", "", facts.filter(Boolean).join(" · ")),
  );
  const empty = element("p", "empty", "This record has no model text.");
  return [heading, ...(record.passages.length ? record.passages.map(drawPassage) : [empty])];
}

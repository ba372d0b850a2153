const PAGE = 500;
const EXTREMES = 25;
const element = id => document.getElementById(id);
const scheme = JSON.parse(element("scheme").textContent);
const percent = probability => `${Math.round(100 * probability)}%`;
const label = (code, probability) => `${code} ${scheme.names[code]}, ${percent(probability)}`;

const views = {
  all: units => units,
  left: units => units.filter(unit => unit.scored && unit.pull < 0).sort((a, b) => a.pull - b.pull).slice(0, EXTREMES),
  right: units => units.filter(unit => unit.scored && unit.pull > 0).sort((a, b) => b.pull - a.pull).slice(0, EXTREMES),
  unsure: units => units.filter(unit => unit.scored).sort((a, b) => a.probability - b.probability).slice(0, EXTREMES),
};

let units = [];
let chosen = [];

function load() {
  const rows = JSON.parse(element(`sentences-${element("document").value}`).textContent);
  units = rows.map(row => Object.fromEntries(scheme.fields.map((field, index) => [field, row[index]])));
  filter();
}

function matches(unit, category) {
  if (!category) return true;
  if (!unit.scored) return category === "unscored";
  if (category in { left: 1, right: 1 }) return scheme.sides[unit.predicted_code] === (category === "left" ? -1 : 1);
  return unit.predicted_code.startsWith(category);
}

function filter() {
  const words = element("search").value.toLowerCase();
  const found = units.filter(unit => matches(unit, element("category").value) && unit.text.toLowerCase().includes(words));
  chosen = views[element("view").value](found);
  element("count").textContent = `${chosen.length} of ${units.length} sentences`;
  element("units").replaceChildren();
  element("text").scrollTop = 0;
  showMore();
}

function showMore() {
  const shown = element("units").childElementCount;
  element("units").append(...chosen.slice(shown, shown + PAGE).map(draw));
  element("more").hidden = shown + PAGE >= chosen.length;
}

function draw(unit) {
  const row = document.createElement("div");
  const text = row.appendChild(document.createElement("span"));
  const note = row.appendChild(document.createElement("small"));
  const page = unit.page === null ? "" : ` · p. ${unit.page}`;
  text.textContent = unit.text;
  text.dir = "auto";
  row.className = unit.scored ? `unit d${unit.predicted_code[0]}` : "unit unscored";
  note.textContent = (unit.scored ? label(unit.predicted_code, unit.probability) : "Not scored") + page;
  if (unit.scored) {
    const others = `${label(unit.second_code, unit.second_probability)}; ${label(unit.third_code, unit.third_probability)}`;
    row.title = `Or ${others}`;
    if (element("view").value === "unsure") note.append(document.createElement("br"), `or ${others}`);
  }
  return row;
}

element("document").addEventListener("change", load);
for (const id of ["view", "category", "search"]) element(id).addEventListener("input", filter);
element("more").addEventListener("click", showMore);
load();

// The form: what it asks of the service, and its memory. That is the tab's own, and never has the key.
import { byId } from "./elements.js";

const SCALES = { words: { min: 0, max: 50, step: 1 }, chance: { min: 0, max: 1, step: 0.01 } };
const FIELDS = { text: "value", shape: "value", doubtful: "checked", compare: "checked" };
const STORED = "hybrid-openie";

class MethodChoice {
  /** `threshold` is the user's: without one, the service's reply tells the method's own. */
  constructor({ method, threshold }) {
    this.root = byId("method").content.firstElementChild.cloneNode(true);
    [this.select, this.slider] = this.root.querySelectorAll("select, input");
    this.select.onchange = () => this.choose(this.select.value, undefined);
    this.slider.oninput = () => this.showThreshold((this.threshold = Number(this.slider.value)));
    this.choose(method, threshold);
    byId("methods").append(this.root);
  }

  choose(method, threshold) {
    this.select.value = method;
    this.threshold = threshold;
    const { about, threshold: scale } = this.select.selectedOptions[0].dataset;
    this.root.querySelector(".note").textContent = about;
    this.unit = scale === "words" ? " words" : "";
    Object.assign(this.slider, SCALES[scale]);
    this.showThreshold(threshold);
  }

  showThreshold(value) {
    this.root.querySelector(".threshold").hidden = value == null;
    this.root.querySelector(".threshold span").textContent = value + this.unit;
    this.slider.value = value;
  }

  toJSON() {
    return { method: this.select.value, threshold: this.threshold };
  }
}

function recalled() {
  try {
    return JSON.parse(sessionStorage.getItem(STORED)) ?? {};
  } catch {
    return {}; // the browser allows no storage
  }
}

const stored = recalled();
for (const [id, property] of Object.entries(FIELDS)) byId(id)[property] = stored[id] ?? byId(id)[property];
export const choices = (stored.choices ?? [{ method: "auto" }, { method: "reverb" }]).map((own) => new MethodChoice(own));

export function remember() {
  const fields = Object.entries(FIELDS).map(([id, property]) => [id, byId(id)[property]]);
  try {
    sessionStorage.removeItem(STORED); // so that an older text never stands in for one that does not fit
    sessionStorage.setItem(STORED, JSON.stringify({ ...Object.fromEntries(fields), choices }));
  } catch {
    // There is no storage, or no room in it. The page works without.
  }
}

/** A request for each method in use, all of one text. */
export function requests() {
  choices[1].root.hidden = !byId("compare").checked;
  const shared = { text: byId("text").value, shape: byId("shape").value, min_confidence: byId("doubtful").checked ? 0 : undefined };
  return choices.filter((choice) => !choice.root.hidden).map((choice) => ({ ...shared, ...choice.toJSON() }));
}

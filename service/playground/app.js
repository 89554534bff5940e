// The controls and the requests. Users' text only ever enters the page as text nodes.
import { drawGraph } from "./graph.js";
import { sentenceItem } from "./sentences.js";

const SHOWN_SENTENCES = 200;
const THRESHOLDS = {
  sl: { min: 0, max: 50, step: 1, unit: " words" },
  c: { min: 0, max: 1, step: 0.05, unit: "" },
  auto: { min: 0, max: 1, step: 0.01, unit: "" },
};
const byId = (id) => document.getElementById(id);
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

class Panel {
  constructor(method) {
    this.root = byId("panel").content.firstElementChild.cloneNode(true);
    this.find = (selector) => this.root.querySelector(selector);
    this.threshold = undefined; // the method's own, until the slider moves
    this.find(".method").value = method;
    this.find(".method").addEventListener("change", () => {
      this.threshold = undefined;
      this.extract();
    });
    this.find(".threshold input").addEventListener("input", (event) => {
      this.threshold = Number(event.target.value);
      this.extract();
    });
    byId("panels").append(this.root);
  }

  async extract() {
    if (this.root.hidden) return;
    this.request?.abort();
    const { signal } = (this.request = new AbortController());
    const key = byId("key").value;
    const body = {
      text: byId("text").value,
      shape: byId("shape").value,
      method: this.find(".method").value,
      threshold: this.threshold,
    };
    this.root.setAttribute("aria-busy", "true");
    try {
      const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) };
      const response = await fetch("extract", { method: "POST", headers, body: JSON.stringify(body), signal });
      const reply = await response.json();
      if (response.status === 401) byId("key-field").hidden = false;
      if (!response.ok) throw new Error(response.status === 401 ? "enter this service's key above" : reply.detail);
      this.show(reply);
    } catch (error) {
      if (signal.aborted) return;
      this.list([], [], `Failed: ${error.message}`, true);
    }
    this.root.setAttribute("aria-busy", "false");
  }

  show({ method, threshold, sentences, errors }) {
    const scale = THRESHOLDS[method.split("-").at(-1)];
    this.find(".threshold").hidden = !scale;
    if (scale) {
      Object.assign(this.find(".threshold input"), { min: scale.min, max: scale.max, step: scale.step, value: threshold });
      this.find(".threshold span").textContent = threshold + scale.unit;
    }
    const facts = sentences.reduce((sum, sentence) => sum + sentence.extractions.length, 0);
    const cut = sentences.length > SHOWN_SENTENCES ? ` The first ${SHOWN_SENTENCES} sentences are shown.` : "";
    const status = `${count(facts, "fact")} in ${count(sentences.length, "sentence")}. Choose one to see its words.${cut}`;
    this.list(sentences.slice(0, SHOWN_SENTENCES), errors, status, false);
  }

  list(sentences, errors, status, failed) {
    const causes = new Map(errors.map((error) => [error.index, error.detail]));
    this.find(".status").textContent = status;
    this.find(".status").classList.toggle("error", failed);
    this.find(".sentences").replaceChildren(...sentences.map((sentence, index) => sentenceItem(sentence, causes.get(index))));
    drawGraph(this.find("figure"), sentences.flatMap((sentence) => sentence.extractions));
  }
}

const panels = [new Panel("auto"), new Panel("rv-doe-sl")];

function extractAll(event) {
  event?.preventDefault();
  panels[1].root.hidden = !byId("compare").checked;
  panels.forEach((panel) => panel.extract());
}

byId("form").addEventListener("submit", extractAll);
byId("shape").addEventListener("change", extractAll);
byId("compare").addEventListener("change", extractAll);
byId("text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) extractAll(event);
});
extractAll();

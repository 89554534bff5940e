// Copy, download, and the same call for curl.
import { byId } from "./elements.js";
import { phrases } from "./facts.js";

const COLUMNS = ["subject", "relation", "object", "arguments", "asserted", "negated", "confidence", "method", "sentence"];

/** A spreadsheet would run a cell that opens as a formula does, and join rows after a loose quotation mark. */
function cell(value) {
  const text = String(value).replace(/\s+/g, " ").replace(/^(?='* ?[=+\-@])/, "'");
  return text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
}

function table(replies) {
  const rows = replies.flatMap(({ method, sentences }) =>
    sentences.flatMap(({ text, extractions }) =>
      extractions.map((fact) => {
        const [subject, relation, object, ...further] = phrases(fact);
        return [subject, relation, object, further.join("; "), fact.asserted, fact.negated, fact.confidence, method, text];
      }),
    ),
  );
  return [COLUMNS, ...rows].map((row) => `${row.map(cell).join("\t")}\n`).join("");
}

/** The body is a quoted here-document of one line, so no text can end it or be expanded. The key is never copied. */
function curl(body, needsKey) {
  const url = new URL("extract", location.href);
  const address = `${url.origin}${url.pathname}`.replaceAll("'", "%27");
  const key = needsKey ? ' -H "Authorization: Bearer $OPENIE_API_KEY"' : "";
  return `curl '${address}' -H 'Content-Type: application/json'${key} --data-binary @- <<'JSON'\n${JSON.stringify(body)}\nJSON\n`;
}

async function copy(text, isShown) {
  // A page that is neither on this machine nor behind TLS has no clipboard.
  const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  Object.assign(byId("copied"), { textContent: isCopied && !isShown ? "" : text, hidden: isCopied && !isShown });
  if (!isCopied) getSelection().selectAllChildren(byId("copied"));
  byId("taken").textContent = isCopied ? "Copied." : "It is selected below: press Ctrl+C.";
}

function download(name, type, ...parts) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function offer(bodies, replies, needsKey) {
  [byId("copied").hidden, byId("taken").textContent] = [true, ""];
  byId("copy").onclick = () => copy(table(replies), false);
  byId("copy-curl").onclick = () => copy(bodies.map((body) => curl(body, needsKey)).join(""), true);
  // Without the byte-order mark, Excel does not read it as UTF-8.
  byId("download-table").onclick = () => download("facts.tsv", "text/tab-separated-values", "\ufeff", table(replies));
  byId("download-json").onclick = () => {
    download("facts.json", "application/json", JSON.stringify(replies.length > 1 ? replies : replies[0], null, 2));
  };
}

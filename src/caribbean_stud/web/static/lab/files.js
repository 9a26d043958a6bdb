// Rules files and par sheets, to and from the visitor's disk.
import { address, post, Refusal, watched } from "../lib/api.js";
import { el } from "../lib/dom.js";

const UTF_16_MARK = 0xff;

/** @param {Blob} content @param {string} name */
function save(content, name) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Api.RulesQuestion["rules"]} rules */
export async function saveRules(rules) {
  const { filename, text } = await post("/lab/file", { rules });
  save(new Blob([text], { type: "application/toml" }), filename);
}

/** @param {Api.ReportQuestion} question */
export async function saveReport(question) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(question) };
  await watched(async (signal) => {
    const response = await fetch(address("/lab/report"), { ...request, signal });
    if (!response.ok) throw new Refusal(await response.json());
    const name = response.headers.get("content-disposition")?.split("''")[1];
    save(await response.blob(), decodeURIComponent(name ?? ""));
  });
}

/** The rules in a file, which Windows PowerShell may have saved as UTF-16. @param {File} file */
export async function readRules(file) {
  const bytes = await file.bytes();
  const text = new TextDecoder(bytes[0] === UTF_16_MARK ? "utf-16" : "utf-8").decode(bytes);
  return (await post("/lab/read", { text })).rules;
}

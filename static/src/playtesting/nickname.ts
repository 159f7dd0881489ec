import { urlFor } from "../core/urls";

/** The whole script of templates/nickname.html. */
const [form] = document.forms;

async function enrol(link?: string, nickname?: string): Promise<{ refused?: string }> {
  const request = { method: "POST", headers: { "Content-Type": "application/json" } };
  const response = await fetch(urlFor("/nickname"), { ...request, body: JSON.stringify({ link, nickname }) });
  return response.json();
}

form?.addEventListener("submit", async () => {
  const answer = await enrol(form.dataset.link, form.querySelector("input")?.value).catch(() => undefined);
  const refused = answer ? answer.refused : "unreachable";
  if (!refused) return location.reload();
  const why = form.getAttribute(`data-${refused}`) ?? form.dataset.trouble;
  form.querySelector("[role=alert]")?.replaceChildren(why ?? "");
});

/** Hands a link to the player: to copy, to pass to the phone's share sheet, or to scan. Load it with `import()`. */
import { renderSVG } from "uqr";
import { text } from "../core/content";
import { el, icon, picture } from "../core/dom";
import { action, Panel } from "../overlays/panel";
import { publicUrl } from "./address";
import { copy } from "./copy";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
let panel: Panel | undefined;

/** Draws a link's QR code, address and buttons, for any panel. `path` may also be a whole address. */
export function linkCard(path: string, title: string, ...more: Node[]): HTMLElement {
  const url = publicUrl(path);
  const code = renderSVG(url, { ecc: "M", border: 3, pixelSize: 1, blackColor: "#3a2433", whiteColor: "#fffaf0" });
  const field = Object.assign(el("input"), { value: url, readOnly: true, ariaLabel: text("link.address") });
  field.onclick = () => field.select();
  const isLocal = LOOPBACK.test(new URL(url).hostname);
  const status = Object.assign(el("p", "aside", isLocal && text("link.local")), { role: "status" });
  const onCopy = async () => status.replaceChildren(text((await copy(field)) ? "link.copied" : "link.by-hand"));
  // Closing the share sheet rejects.
  const onSend = () => navigator.share({ title, url }).catch(() => {});
  const buttons = [
    action("gold main", text("link.copy"), onCopy, icon("copy")),
    "share" in navigator && action("shield", text("link.send"), onSend, icon("share")),
  ];
  const qr = picture(`data:image/svg+xml,${encodeURIComponent(code)}`, "qr", text("link.qr"));
  return el("div", "link-card", qr, field, el("div", "", ...buttons, ...more), status);
}

/** Opens a panel of its own, over any other. `more` joins the link's buttons. */
export function showLink(path: string, title: string, about: string, ...more: Node[]): void {
  panel ??= new Panel();
  const body = el("div", "link-sheet scrolls", el("p", "aside", about), linkCard(path, title, ...more));
  panel.show("link", title, panel.closeButton(), body);
}

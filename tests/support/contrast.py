"""Finds words on a page that are hard to read on the flat colour behind them."""

_FAINT_WORDS = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const channels = (colour) => {
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data].map((channel) => channel / 255);
  };
  const linear = (share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4);
  const lightness = ([r, g, b]) => 0.05 + 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
  const groundOf = (element) => {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    if (element === document.body || backgroundImage !== "none") return null;
    return channels(backgroundColor)[3] > 0.8 ? channels(backgroundColor) : groundOf(element.parentElement);
  };
  return [...document.body.querySelectorAll("*")].flatMap((element) => {
    const words = [...element.childNodes].map((node) => (node.nodeType === 3 ? node.data : "")).join("").trim();
    if (!words || !element.checkVisibility({ checkVisibilityCSS: true }) || element.closest(".unseen, svg")) return [];
    const style = getComputedStyle(element);
    const isOutlined = parseFloat(style.webkitTextStrokeWidth) > 0;
    const ground = isOutlined ? channels(style.webkitTextStrokeColor) : groundOf(element);
    const ratio = ground && lightness(channels(style.color)) / lightness(ground);
    return ground && ratio < 3 && ratio > 1 / 3 ? [`${element.className || element.tagName}: ${words}`] : [];
  });
}"""


def faint_words(page):
    """The words whose contrast is under 3, with their outline or else their nearest background."""
    return page.evaluate(_FAINT_WORDS)

"""Finds what lies over what on the fight screen."""

SIZES = (568, 320), (667, 375), (844, 340), (844, 390), (320, 568), (390, 664), (390, 844), (1024, 768), (1280, 720)
PARTS = """#combat :is(.medal, .name, .health, .hearts, .notes > *, #history, .nerve, .omen, .run, #verdict > *,
    .clock, .emote, .relic-row), .move, #corner button"""

_CLASHES = """(selector) => {
    const parts = [...document.querySelectorAll(selector)]
        .filter((part) => part.checkVisibility({visibilityProperty: true}))
        .map((part) => [part.id || part.className, part.getBoundingClientRect()]);
    const shared = (a, b, near, far) => Math.min(a[far], b[far]) - Math.max(a[near], b[near]);
    return parts.flatMap(([name, box], index) => [
        ...(box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight ? [name] : []),
        ...parts.slice(index + 1)
            .filter(([, other]) => shared(box, other, 'left', 'right') > 1 && shared(box, other, 'top', 'bottom') > 1)
            .map(([other]) => `${name} / ${other}`),
    ]);
}"""

# A drawing's box is much larger than its ink, so points are tried against the shapes themselves.
_HIDDEN = """(selector) => {
    const inked = (shape, box) => {
        const own = shape.getBoundingClientRect();
        for (let x = Math.max(box.left, own.left); x < Math.min(box.right, own.right); x += 4)
            for (let y = Math.max(box.top, own.top); y < Math.min(box.bottom, own.bottom); y += 4)
                if (document.elementsFromPoint(x, y).some((hit) => hit instanceof SVGElement && shape.contains(hit)))
                    return true;
    };
    const edges = {left: new DOMRect(0, 0, 1, innerHeight), right: new DOMRect(innerWidth - 1, 0, 1, innerHeight)};
    const parts = [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
    return [...document.querySelectorAll('.actor')].flatMap((actor) => {
        const who = actor.style.getPropertyValue('--x') < 50 ? 'hero' : 'foe';
        const drawn = (...names) => [...actor.querySelectorAll(names.map((name) => `[data-part="${name}"]`))];
        actor.style.pointerEvents = 'visiblePainted';
        const underHint = who === 'hero' ? drawn('root') : drawn('eyes', 'mouth');
        const kept = (part) => (part.matches('.omen') ? underHint : drawn('head'));
        const reach = drawn('head', 'arm-front', 'arm-back');
        return [
            ...parts.filter((part) => kept(part).some((shape) => inked(shape, part.getBoundingClientRect())))
                .map((part) => `${part.id || part.className} covers the ${who}`),
            ...Object.keys(edges).filter((edge) => reach.some((shape) => inked(shape, edges[edge])))
                .map((edge) => `the ${who} is off the ${edge}`),
        ];
    });
}"""


def clashes(page, parts=PARTS):
    """Controls and labels that lie over each other, or off the screen."""
    return page.evaluate(_CLASHES, parts)


def hidden_fighters(page):
    """Heads under a plate or control, the hero or the foe's face under a hint, and heads or arms off the screen."""
    return page.evaluate(_HIDDEN, PARTS)


def overlaps_by_size(page, sizes=SIZES):
    """Both kinds of fault, for each size of screen that has any."""
    found = {}
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        if faults := clashes(page) + hidden_fighters(page):
            found[width, height] = faults
    return found

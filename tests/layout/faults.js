/** Lists what is wrong with the layout of the page, or of its top dialog. It runs in Chromium and in WebKit. */
() => {
  const LEAST_TARGET = 44;
  const SLACK = 1.5;
  const CONTROLS = "button, a[href], input, textarea, select";
  const HEALTH = ".hearts, .health, .run-hearts";
  /** The map pans under everything, the button that reads on fills the screen, and a replayed board takes no press. */
  const IGNORED = ".map-board, .board[inert], #read-on, .unseen, script, style, noscript";
  /** Boxes on the stage that may not even touch. */
  const APART = `#combat :is(.medal, .name, .health, .hearts, .notes > *, #history, .nerve, .omen, .run, #verdict > *,
    .clock, .emote, .relic-row), .move, #corner button, #run-plate, #speech .balloon, .choice, #arrows button,
    #deck > *, #outcome`;
  /** The buttons that lead on from a screen, which nobody should have to scroll for. */
  const WAYS_ON = ".wide:not(.cards *, .run-offers *, .leaflet *)";
  /** A piece of scenery that can be pressed. Only its middle and its label need be in sight. */
  const SCENERY = "#stage button";
  /** These are meant to stand on the cells of their board, and let presses through. */
  const PIECES = ".cell-board > .piece";
  /** Menus that the player opens over the fight or the table, and closes again. */
  const POPUPS = ".tricks, .emotes, .chooser";
  /** How much of an actor, from the head down, the answers to a line must leave in sight. */
  const ACTOR_IN_SIGHT = 0.75;

  const faults = new Set();
  const screen = new DOMRect(0, 0, document.documentElement.clientWidth, innerHeight);
  const scope =
    document.activeElement?.closest("dialog[open]") ??
    [...document.querySelectorAll("dialog[open]")].at(-1) ??
    document.body;

  const remembered = (compute) => {
    const known = new Map();
    return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key);
  };
  const styleOf = remembered(getComputedStyle);
  const boxOf = (element) => element.getBoundingClientRect();
  const lineage = (element) =>
    element && element !== scope.parentElement ? [element, ...lineage(element.parentElement)] : [];
  const isClear = remembered((it) => it && (styleOf(it).opacity === "0" || isClear(it.parentElement)));
  const isShown = remembered((element) => element.checkVisibility({ visibilityProperty: true }) && !isClear(element));
  const shown = (selector) => [...scope.querySelectorAll(selector)].filter((it) => isShown(it) && !it.closest(IGNORED));

  function nameOf(element) {
    const named = element.closest("[id], [class]:not(svg *, [class=''], [class=inked], [class=icon])");
    if (!named) return element.localName;
    return named.id ? `#${named.id}` : `.${[...named.classList].join(".")}`;
  }

  const shared = (a, b, near, far) => Math.min(a[far], b[far]) - Math.max(a[near], b[near]);
  const meet = (a, b) => shared(a, b, "left", "right") > SLACK && shared(a, b, "top", "bottom") > SLACK;
  const fitsAcross = (box, frame) => box.left >= frame.left - SLACK && box.right <= frame.right + SLACK;
  const fitsDown = (box, frame) => box.top >= frame.top - SLACK && box.bottom <= frame.bottom + SLACK;
  const fitsIn = (box, frame) => fitsAcross(box, frame) && fitsDown(box, frame);
  const holds = (box, [x, y]) => x >= box.left && x < box.right && y >= box.top && y < box.bottom;
  const shrunk = ({ x, y, width, height }, across, down) =>
    new DOMRect(x + width * across, y + height * down, width * (1 - 2 * across), height * (1 - 2 * down));

  /** Points all over a box, at most `gap` apart. */
  function pointsIn({ x, y, width, height }, gap) {
    const along = (start, length, steps = Math.ceil(length / gap)) =>
      Array.from({ length: steps }, (_, index) => start + ((index + 0.5) * length) / steps);
    return along(x, width).flatMap((across) => along(y, height).map((down) => [across, down]));
  }

  const scrolls = (element) => /auto|scroll/.test(styleOf(element).overflowY);
  const framesOf = remembered((element) => {
    const around = lineage(element);
    const fixed = around.findIndex((each) => styleOf(each).position === "fixed");
    return around.slice(0, fixed < 0 ? undefined : fixed + 1).filter((each) => styleOf(each).overflow !== "visible");
  });

  /** Says what cuts off a box inside `element`, however the player scrolls. */
  function cutBy(element, box) {
    const page = document.documentElement;
    for (const frame of [...framesOf(element), page]) {
      const window = frame === page ? screen : boxOf(frame);
      const canScroll = frame === page ? scope.matches(".leaflet") : scrolls(frame);
      const reach = canScroll
        ? new DOMRect(0, window.top + frame.clientTop - frame.scrollTop, 0, frame.scrollHeight)
        : window;
      if (!fitsAcross(box, window) || !fitsDown(box, reach) || box.height > window.height + SLACK) {
        return frame === page ? "the screen" : nameOf(frame);
      }
      if (canScroll)
        box = new DOMRect(
          box.x,
          Math.max(window.top, Math.min(box.y, window.bottom - box.height)),
          box.width,
          box.height,
        );
    }
  }

  const hasBackground = remembered((element) => {
    const { backgroundColor, backgroundImage } = styleOf(element);
    return backgroundImage !== "none" || backgroundColor !== "rgba(0, 0, 0, 0)";
  });

  function paints(element, point) {
    if (!isShown(element)) return false;
    if (element instanceof SVGElement) return element instanceof SVGGeometryElement;
    // An icon's corners are empty.
    return element.matches("img") ? holds(shrunk(boxOf(element), 0.2, 0.2), point) : hasBackground(element);
  }

  /** What could cover something. The scenery and the map lie under all else. */
  const painted = [...scope.querySelectorAll(":not(svg *, #stage *, #terrain, #terrain *)")].filter(
    (it) => (hasBackground(it) || it.matches("img, svg")) && isShown(it),
  );

  /** Finds what is painted over `element` at any of these points. Hit tests are slow, so boxes are compared first. */
  function coverOf(element, box, gap, measure = boxOf) {
    const standsOnIt = (other) => element.matches(".cell") && other.closest(PIECES);
    const isOther = (other) => !other.contains(element) && !element.contains(other) && !standsOnIt(other);
    const near = painted.filter((other) => meet(measure(other), box) && isOther(other)).map(measure);
    const windows = [screen, ...framesOf(element).map(measure)];
    for (const point of pointsIn(box, gap)) {
      if (!near.some((other) => holds(other, point)) || !windows.every((window) => holds(window, point))) continue;
      const stack = document.elementsFromPoint(...point);
      const depth = stack.findIndex((hit) => element.contains(hit));
      const cover = stack.slice(0, Math.max(depth, 0)).find((hit) => isOther(hit) && paints(hit, point));
      if (cover) return cover;
    }
  }

  /** Runs a check with even those things that let presses through answering to `elementsFromPoint`. */
  function withEverythingSolid(check) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`
      :not(svg *, .layer, .layer > svg, #terrain *) { pointer-events: auto !important }
      .layer, ::before, ::after { pointer-events: none !important }`);
    document.adoptedStyleSheets.push(sheet);
    check();
    document.adoptedStyleSheets.pop();
  }

  const popup = shown(POPUPS)[0];
  const isUnderPopup = (cover) => popup?.contains(cover);
  const report = (what, fault, culprit) => {
    if (culprit && !(culprit instanceof Element && isUnderPopup(culprit) && !what.startsWith(nameOf(popup)))) {
      faults.add(`${what} ${fault} ${culprit instanceof Element ? nameOf(culprit) : culprit}`);
    }
  };

  /** Calls back with each control scrolled into sight, and then puts the scrollers back. */
  function eachControl(check) {
    for (const control of shown(CONTROLS)) {
      const scrollers = [...framesOf(control).filter(scrolls), document.documentElement];
      const before = scrollers.map((scroller) => scroller.scrollTop);
      for (const scroller of scrollers) {
        const [box, window] = [boxOf(control), scroller === document.documentElement ? screen : boxOf(scroller)];
        if (!fitsDown(box, window)) scroller.scrollTop += box.top - window.top - (window.height - box.height) / 2;
      }
      check(control);
      scrollers.forEach((scroller, index) => (scroller.scrollTop = before[index]));
    }
  }

  function checkControls() {
    for (const way of shown(WAYS_ON)) {
      report(
        nameOf(way),
        "has to be scrolled to in",
        framesOf(way).find((frame) => !fitsDown(boxOf(way), boxOf(frame))),
      );
    }
    eachControl((control) => {
      // A small control may take presses on a larger ::after.
      const reach = getComputedStyle(control, "::after");
      const beyond = (length) => (reach.pointerEvents !== "none" && Number.parseFloat(length)) || 0;
      const width = Math.max(control.offsetWidth, beyond(reach.width));
      const height = Math.max(control.offsetHeight, beyond(reach.height));
      if (Math.min(width, height) < LEAST_TARGET) faults.add(`${nameOf(control)} is only ${width}x${height}`);
      if (!control.matches(SCENERY))
        report(nameOf(control), "is cut off by", cutBy(control.parentElement, boxOf(control)));
      const paper = styleOf(control).position === "relative" && paperOf(control.parentElement);
      if (paper && !fitsIn(boxOf(control), boxOf(paper))) report(nameOf(control), "spills out of", paper);
      if (control.matches(":disabled")) return;
      const { x, y, width: across, height: down } = boxOf(control);
      const hit = document.elementFromPoint(x + across / 2, y + down / 2);
      if (!control.contains(hit)) report(nameOf(control), "loses its press to", hit);
    });
  }

  /** The visible text nodes, by the block whose lines they share. */
  function paragraphs() {
    const found = new Map();
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const parent = walker.currentNode.parentElement;
      if (!isShown(parent) || parent.closest(`${IGNORED}, svg, textarea, kbd`)) continue;
      const block = lineage(parent).find((each) => styleOf(each).display !== "inline");
      found.set(block, [...(found.get(block) ?? []), walker.currentNode]);
    }
    return found;
  }

  function rectanglesOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter(({ width }) => width > 0.5);
  }

  /** Words that go on in the next line. Chinese and Japanese may break anywhere, and any word after a hyphen. */
  function brokenWords(nodes) {
    const starts = nodes.map((_, index) => nodes.slice(0, index).reduce((sum, { length }) => sum + length, 0));
    const letterAt = (offset) => {
      const index = starts.findLastIndex((start) => start <= offset);
      return rectanglesOf(nodes[index], offset - starts[index], offset - starts[index] + 1).at(-1);
    };
    const words = nodes
      .map(({ data }) => data)
      .join("")
      .matchAll(/[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hebrew}\d]{2,}/gu);
    return [...words].filter(({ 0: word, index }) => {
      const [first, last] = [letterAt(index), letterAt(index + word.length - 1)];
      return first && last && last.top - first.top > first.height * 0.7;
    });
  }

  /** The box that words are written on, unless they are pinned to its edge. */
  function paperOf(block) {
    const paper = lineage(block).find(
      (each) => hasBackground(each) || scrolls(each) || /absolute|fixed/.test(styleOf(each).position),
    );
    return paper && hasBackground(paper) && !scrolls(paper) && paper !== document.body ? paper : undefined;
  }

  function checkText() {
    const [lines, measure] = [[], remembered(boxOf)];
    for (const [block, nodes] of paragraphs()) {
      const words = nodes
        .map(({ data }) => data)
        .join("")
        .trim();
      if (!words) continue;
      const what = `"${words.slice(0, 24)}" in ${nameOf(block)}`;
      // A line's box is taller than its letters.
      const boxes = nodes
        .filter(({ data }) => data.trim())
        .flatMap((node) => rectanglesOf(node))
        .map((box) => shrunk(box, 0, 0.25));
      if (boxes.length > 1)
        for (const [word] of brokenWords(nodes)) faults.add(`"${word}" in ${nameOf(block)} breaks in the middle`);
      if (styleOf(block).textOverflow === "ellipsis" && block.scrollWidth > block.clientWidth)
        report(what, "is cut off by", block);
      const paper = paperOf(block);
      for (const box of boxes) {
        report(what, "is cut off by", cutBy(block, box));
        if (paper && !fitsIn(box, boxOf(paper))) report(what, "spills out of", paper);
        report(what, "is covered by", coverOf(block, box, 14, measure));
        lines.push({ what, block, box, scroller: framesOf(block).find(scrolls) });
      }
    }
    const isInSight = ({ box, scroller }) => !scroller || fitsDown(box, boxOf(scroller));
    lines.forEach((line, index) => {
      for (const other of lines.slice(index + 1)) {
        if (
          other.block === line.block ||
          !meet(line.box, other.box) ||
          isUnderPopup(line.block) !== isUnderPopup(other.block)
        )
          continue;
        if (line.scroller === other.scroller || (isInSight(line) && isInSight(other)))
          report(line.what, "runs into", other.what);
      }
    });
  }

  function checkCovers() {
    eachControl((control) => {
      if (control.matches(SCENERY)) return;
      report(nameOf(control), "is covered by", coverOf(control, shrunk(boxOf(control), 0.08, 0.08), 16));
    });
    for (const health of shown(HEALTH)) {
      report(nameOf(health), "is cut off by", cutBy(health.parentElement, boxOf(health)));
      report(nameOf(health), "is covered by", coverOf(health, shrunk(boxOf(health), 0.02, 0.1), 8));
    }
    for (const tell of popup ? shown(".tell") : []) {
      if (meet(boxOf(tell), boxOf(popup))) faults.add(`${nameOf(tell)} is covered by ${nameOf(popup)}`);
    }
  }

  function checkApart() {
    const parts = shown(APART);
    parts.forEach((part, index) => {
      report(nameOf(part), "is cut off by", cutBy(part.parentElement, boxOf(part)));
      for (const other of parts.slice(index + 1)) {
        if (!part.contains(other) && meet(boxOf(part), boxOf(other))) report(nameOf(part), "touches", other);
      }
    });
  }

  /** A drawing's box is much larger than its ink, so points are tried against the shapes themselves. */
  function hasInkIn(shape, box) {
    const own = boxOf(shape);
    const [x, y] = [Math.max(own.left, box.left), Math.max(own.top, box.top)];
    const both = new DOMRect(x, y, shared(own, box, "left", "right"), shared(own, box, "top", "bottom"));
    const isInk = (hit) => hit instanceof SVGGeometryElement && shape.contains(hit);
    return (
      both.width > 0 &&
      both.height > 0 &&
      pointsIn(both, 4).some((point) => document.elementsFromPoint(...point).some(isInk))
    );
  }

  function checkActors() {
    const edges = {
      left: new DOMRect(0, 0, 1, screen.height),
      right: new DOMRect(screen.width - 1, 0, 1, screen.height),
    };
    for (const actor of shown(".actor")) {
      const isLeft = actor.style.getPropertyValue("--x") < 50;
      const who = `the actor on the ${isLeft ? "left" : "right"}`;
      const drawn = (...names) => [...actor.querySelectorAll(names.map((name) => `[data-part="${name}"]`))];
      for (const part of shown(APART)) {
        let [kept, box] = [drawn("head"), boxOf(part)];
        if (part.matches("#combat .omen")) kept = isLeft ? drawn("root") : drawn("eyes", "mouth");
        if (part.matches(".choice") && (kept = drawn("root")).length) {
          const { top, height } = boxOf(kept[0]);
          box.height = Math.max(0, Math.min(box.height, top + height * ACTOR_IN_SIGHT - box.top));
        }
        if (part.matches(".balloon, #outcome")) kept = drawn("eyes", "mouth");
        if (kept.some((shape) => hasInkIn(shape, box))) report(who, "is covered by", part);
      }
      // An actor may wait in the wings, lunge, or be knocked over.
      if (!shown("#combat").length || !shown(".move").length) continue;
      for (const [edge, strip] of Object.entries(edges)) {
        if (drawn("head", "arm-front", "arm-back").some((shape) => hasInkIn(shape, strip)))
          report(who, "is cut off by", `the ${edge} edge`);
      }
    }
  }

  checkControls();
  withEverythingSolid(() => {
    checkCovers();
    checkText();
    checkApart();
    checkActors();
  });
  return [...faults];
};

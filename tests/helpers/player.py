"""A person at the page, who can only tap, type and look."""

import json
import os
import shutil
import time
from urllib.parse import quote, urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

BOXES = "all => all.map(element => element.getBoundingClientRect().toJSON())"

SIZES = {
    "phone": {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True},
    "landscape": {"viewport": {"width": 640, "height": 360}, "has_touch": True, "is_mobile": True},
    "laptop": {"viewport": {"width": 1280, "height": 720}, "has_touch": True},
}
LATE = (
    "r1 k2 b2 o3 k4 b4 o4 r5 k5 b5 k6 k7 o7 r7 b8 o8 r8 k10 b10 o10 k11 b11 r11 b12 r13",
    "k1-3|b1-3|o1-3|r1-3|k4-7|b4-6|o4-7|r4-6|k8-10|b7-10|o8-10|r7-9|k11-13|b11-13|kbo9|o11-13|r10-13|kbo1|kbr3|kor12"
    "|bor6|kbo13",
)
TANGLED = (
    "k6 o1 b6 b13 b11 r7 b12 o7 o3 r11 k2 o11 o12",
    "kbor4|k13 j r13|kbor4|kbo7|o9-13|k8-10|bor9|b5-7|r10-13|k7-9|kor1|kbor3|r1-3|kbor10|k11-13|r6-8|k1-3|b9-11|kbor5",
)
WITHIN_REACH = ":is(#game:not([inert]), #sheet)"
expect.set_options(timeout=15_000)

# Whether all of an element can be seen: it is within the window, and nothing clips or covers its corners.
IS_IN_SIGHT = """element => {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const corners = [left + 6, right - 6].flatMap(x => [top + 6, bottom - 6].map(y => document.elementFromPoint(x, y)));
  return corners.every(found => element.contains(found));
}"""
# The newest message that cannot be read where the player is looking: on the sheet if one is open, or else on the page.
UNREADABLE = """() => {
  const isCovered = !document.getElementById("backdrop").hidden;
  const messages = isCovered ? "#told p" : "#notice p, #words p, #step > p, .about";
  return [...document.querySelectorAll(messages)].flatMap(message => {
    if (!message.textContent || !message.checkVisibility({ visibilityProperty: true })) return [];
    const text = new Range();
    text.selectNodeContents(message);
    const isWhole = [...text.getClientRects()].every(({ left, top, right, bottom, width }) => width < 6 ||
      [left + 2, right - 2].every(x => [top + 4, bottom - 4].every(y =>
        (message.closest("#told, #notice, #words") ?? message).contains(document.elementFromPoint(x, y)))));
    const { width, height } = text.getBoundingClientRect();
    return isWhole && (width > 100 || height < 60) ? [] : [message.textContent];
  });
}"""
# The middle of an element, once a finger could tap it there.
AIM = """async element => {
  for (let tries = 0; tries < 1000; tries++) {
    const { x, y, width, height } = element.getBoundingClientRect(), middle = [x + width / 2, y + height / 2];
    if (!element.contains(document.elementFromPoint(...middle))) element.scrollIntoView({ block: "center" });
    else if (!element.hasAttribute("aria-disabled")) return middle;
    await new Promise(go => setTimeout(go, 15));
  }
  throw new Error(`It cannot be tapped: ${element.outerHTML}`);
}"""
LISTEN_FOR_CLICKS = "addEventListener('click', () => (window.isClicked = true), true)"
UNTIL_CLICKED = """async () => {
  for (let tries = 0; !window.isClicked && tries < 200; tries++) await new Promise(go => setTimeout(go, 5));
  window.isClicked = false;
}"""


def find_chromium():
    names = "chromium-headless-shell", "chromium", "chromium-browser"  # the first is the fastest
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


class Player:
    def __init__(self, context, address):
        self.context, self.page, self.address, self.faults, self.taps = context, context.new_page(), address, [], 0
        self.screen, self.clock = context.new_cdp_session(self.page), 0
        self.page.add_init_script(LISTEN_FOR_CLICKS)
        ours = urlsplit(address).netloc
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        self.page.on("request", lambda request: ours in request.url or self.faults.append(request.url))
        self.page.goto(address)
        self.words, self.sheet, self.notice = (self.page.locator(f"#{name}") for name in ("words", "sheet", "notice"))

    def at(self, rack, table="", **fields):
        if self.sheet.is_visible():
            self.page.keyboard.press("Escape")
        self.page.goto(self.link_to(rack, table, **fields))
        expect(self.notice).to_contain_text("The link")
        return self.wait()

    def link_to(self, rack, table="", **fields):
        position = json.dumps({"rack": rack, "table": table, **fields})
        return f"{self.address.partition('?')[0]}#position={quote(position)}"

    def wait(self):
        expect(self.page.locator("#hint")).to_have_attribute("aria-busy", "false")
        return self

    def button(self, label):
        return self.page.locator(f'{WITHIN_REACH} button:is([aria-label="{label}"], :text-is("{label}")):visible').last

    def tap(self, *labels):
        for label in labels:
            self.touch(self.button(label))
        return self

    def touch(self, target, gaps=()):
        self.taps += 1
        self.tap_at(*target.evaluate(AIM), gaps)

    def double_tap(self, target):
        self.touch(target, [0.2])

    def tap_at(self, x, y, gaps=()):
        """A second after the last tap, and again after each gap. The times are told to the browser, not waited for."""
        for gap in 1, *gaps:
            self.finger("touchStart", gap, (x, y))
            self.finger("touchEnd", 0.03)
            self.page.evaluate(UNTIL_CLICKED)

    def swipe(self, start, end, hold=0.0):
        self.finger("touchStart", 1, start)
        time.sleep(hold)
        for tenths in 3, 5, 8, 10, 10:
            self.finger("touchMove", 0.1, [a + (b - a) * tenths / 10 for a, b in zip(start, end, strict=True)])
        self.finger("touchEnd", 0.1)

    def finger(self, kind, gap, *points):
        self.clock = max(self.clock + gap, time.time() * (gap >= 1))
        touches = [{"x": x, "y": y} for x, y in points]
        self.screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, "timestamp": self.clock})

    def reload(self):
        self.page.reload()
        return self.wait()

    def middle(self, target):
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def pick(self, *tiles):
        for tile in tiles:
            self.touch(self.page.locator(f'{WITHIN_REACH} [data-pick="{tile}"]'))
        return self

    def can_tap(self, label):
        return self.button(label).is_enabled()

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def choose_field(self, index):
        self.touch(self.sheet.locator("input").nth(index))

    def tile(self, area, name):
        """`area` is "rack", "table", or the number of a set."""
        within = f'[data-set="{area - 1}"]' if isinstance(area, int) else f"#{area}"
        return self.page.locator(f'{within} [data-tile="{name}"]').first

    @property
    def rack(self):
        return self.page.locator("#rack .tile").evaluate_all("tiles => tiles.map(tile => tile.dataset.tile)")

    @property
    def table(self):
        """By place, with "" for a gap. Loose tiles come last."""
        names = "sets => sets.map(set => [...set.querySelectorAll('.tile')].map(tile => tile.dataset.tile).join(' '))"
        return self.page.locator("#table .set").filter(has_not_text="New set").evaluate_all(names)

    @property
    def stored(self):
        return json.loads(self.page.evaluate("localStorage.getItem('rummisolve')"))

    def unreadable(self):
        return self.page.evaluate(UNREADABLE)

    def serious_violations(self):
        found = Axe().run(self.page).response["violations"]
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]
        return [(rule["id"], rule["nodes"][0]["html"]) for rule in found if rule["impact"] in ("serious", "critical")]


def boxes(player, selector):
    return player.page.locator(selector).evaluate_all(BOXES)

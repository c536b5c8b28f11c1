"""A person at the page, who can only tap, type and look."""

import json
from urllib.parse import quote, urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

SIZES = {
    "phone": {"viewport": {"width": 360, "height": 720}, "has_touch": True, "is_mobile": True},
    "laptop": {"viewport": {"width": 1280, "height": 760}},
}
expect.set_options(timeout=15_000)


class Player:
    def __init__(self, context, address):
        self.context, self.page, self.address, self.faults, self.taps = context, context.new_page(), address, [], 0
        ours = urlsplit(address).netloc
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        self.page.on("request", lambda request: ours in request.url or self.faults.append(request.url))
        self.page.goto(address)
        self.words, self.sheet, self.notice = (self.page.locator(f"#{name}") for name in ("words", "sheet", "notice"))

    def at(self, rack, table="", **fields):
        position = json.dumps({"rack": rack, "table": table, **fields})
        self.tap("Close")
        self.page.goto(f"{self.address.partition('?')[0]}#position={quote(position)}")
        expect(self.page.locator("#rack .tile")).not_to_have_count(0)
        return self.wait()

    def wait(self):
        expect(self.page.locator("#hint")).to_have_attribute("aria-busy", "false")
        return self

    def tap(self, *labels):
        for label in labels:
            area = self.sheet if self.sheet.is_visible() else self.page
            self.touch(area.get_by_role("button", name=label, exact=True))

    def touch(self, target):
        self.taps += 1
        (target.tap if self.page.viewport_size["width"] < 500 else target.click)()

    def pick(self, *tiles):
        for tile in tiles:
            self.touch((self.sheet if self.sheet.is_visible() else self.page).locator(f'[data-pick="{tile}"]'))

    def tile(self, area, name):
        return self.page.locator(f'#{area} [data-tile="{name}"]').first

    @property
    def rack(self):
        return self.page.locator("#rack .tile").evaluate_all("tiles => tiles.map(tile => tile.dataset.tile)")

    @property
    def table(self):
        names = "sets => sets.map(set => [...set.querySelectorAll('.tile')].map(tile => tile.dataset.tile).join(' '))"
        return self.page.locator("#table .set").evaluate_all(names)

    def serious_violations(self):
        found = Axe().run(self.page).response["violations"]
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]
        return [(rule["id"], rule["nodes"][0]["html"]) for rule in found if rule["impact"] in ("serious", "critical")]

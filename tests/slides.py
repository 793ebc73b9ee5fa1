"""Present a lesson as docs/teaching.md says. Scripts here only look: mouse and keys do the rest."""

from playwright.sync_api import expect
from watching import canvas, picture, wait_for_change

# How a slide is seen: its scale, and which of its parts are off the screen, clipped or covered.
LOOK = """slide => {
    const parts = 'h1, h2, h3, p, li, pre, table, img, canvas, summary, select, button, mjx-math';
    const unseen = [...slide.querySelectorAll(parts)].filter(part => {
        const {left, right, top, bottom, width, height} = part.getBoundingClientRect();
        if (width < 8 || height < 8 || !part.checkVisibility({visibilityProperty: true})) return;
        const corners = [left + 3, right - 3].flatMap(x => [[x, top + 3], [x, bottom - 3]]);
        return !corners.every(([x, y]) => {
            const found = document.elementFromPoint(x, y);
            return slide.contains(found) && (part.contains(found) || !part.matches('img, canvas'));
        });
    });
    return {
        scale: slide.getBoundingClientRect().width / slide.offsetWidth,
        unseen: unseen.map(part => part.outerHTML.slice(0, 80)),
    };
}"""


def slide_type(cell):
    return cell.metadata.get("slideshow", {}).get("slide_type")


def slides_of(notebook):
    """The cells of each slide."""
    slides = []
    for cell in notebook.cells:
        if slide_type(cell) == "slide":
            slides.append([])
        if slide_type(cell) not in ("notes", "skip"):
            slides[-1].append(cell)
    return slides


class Deck:
    def __init__(self, page):
        self.page = page
        # By its path: a search by role would go through the whole notebook at every step.
        self.dialog = page.locator("xpath=/html/body/dialog[@aria-label='Slides']")
        self.slide = self.dialog.locator(".mlbio-slide:not([inert])")
        self.counter = self.dialog.locator("> footer output")
        self.status = self.dialog.locator("> footer [role=status]")

    def start(self):
        self.page.locator(".jp-NotebookPanel-toolbar").get_by_text("Present", exact=True).click()
        self.wait_until_run()
        return self

    def wait_until_run(self):
        expect(self.status).to_be_empty(timeout=300_000)

    def expect_slide(self, number):
        expect(self.counter).to_contain_text(f"{number} / ")
        assert self.counter.inner_text().startswith(f"{number} / ")

    def press(self, key, number):
        self.page.keyboard.press(key)
        self.expect_slide(number)

    def look(self):
        """The slide's scale, once all of it is in plain view."""
        try:
            self.page.wait_for_function(
                f"slide => !({LOOK})(slide).unseen.length",
                arg=self.slide.element_handle(),
                timeout=20_000,
            )
        finally:
            seen = self.slide.evaluate(LOOK)
            assert not seen["unseen"], self.counter.inner_text()
        return seen["scale"]


def move_a_slider(explorer):
    """Drag the first slider that is in use, and wait for another picture. False if none is."""
    before, mouse = picture(explorer), explorer.page.mouse
    assert canvas(explorer).evaluate("canvas => canvas.offsetWidth") >= 1000
    slider = explorer.locator("[type=range]:enabled:visible").first
    if not slider.count():
        return False
    is_high = slider.evaluate("slider => 2 * slider.value > +slider.min + +slider.max")
    slider.hover()
    box = slider.bounding_box()
    mouse.down()
    mouse.move(box["x"] + (0.1 if is_high else 0.9) * box["width"], box["y"] + box["height"] / 2)
    mouse.up()
    wait_for_change(explorer, before)
    return True


def present_and_move_a_slider(page):
    """In whichever lesson is open, go to the first explorer that has a slider, and use it."""
    deck = Deck(page).start()
    last = int(deck.counter.inner_text().split("/")[1])
    for number in range(2, last + 2):
        if any(map(move_a_slider, deck.slide.locator(".mlbio-explorer").all())):
            page.keyboard.press("Escape")
            expect(deck.dialog).to_have_count(0)
            return
        deck.press("ArrowRight", min(number, last))
    raise AssertionError("no slide has a live slider")


def choose(page, menu, *items):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    for name in items:
        page.locator(".lm-Menu").get_by_text(name, exact=True).click()


def save(page):
    """Press Ctrl+S, and wait until the server has the notebook."""
    with page.expect_response(lambda r: r.request.method == "PUT" and "/api/contents/" in r.url):
        page.keyboard.press("Control+s")

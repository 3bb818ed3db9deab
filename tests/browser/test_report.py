"""The page that --report writes, opened from a file with no network."""

import random
from typing import Any

from browser import BrowserTest
from cli import SMALL_SCENE
from PIL import Image

BLUE, GREEN, MARK = (20, 40, 200), (30, 180, 60), (230, 0, 50)
LEFT_ARROW = "\ue012"


class ReportTest(BrowserTest):
    def compare(self, expected: Image.Image, actual: Image.Image) -> None:
        expected.save(self.folder / "a.png")
        actual.save(self.folder / "b.png")
        self.camber("diff", "a.png", "b.png", "--report", "report", status=1)
        self.open("report/index.html")
        self.until(lambda: "actual" in self.one("#values").text)

    def colors(self, share: float = 0.5) -> list[Any]:
        """What each pane shows at mid height, at a share of its width."""
        shots = [self.screenshot(canvas) for canvas in self.all("canvas")]
        return [shot.getpixel((int(shot.width * share), shot.height // 2)) for shot in shots]

    def test_each_view_shows_the_right_pictures(self) -> None:
        self.compare(Image.new("RGB", (200, 100), BLUE), Image.new("RGB", (200, 100), GREEN))
        self.until(lambda: self.colors() == [BLUE, GREEN, MARK])

        self.one("[data-mode=slider]").click()
        self.assertEqual(self.colors(0.4) + self.colors(0.6), [BLUE, GREEN])
        slider = self.one("#split")
        self.actions().drag_and_drop_by_offset(slider, slider.size["width"] // 4, 0).perform()
        self.assertEqual(self.colors(0.6) + self.colors(0.8), [BLUE, GREEN])

        self.one("[data-mode=blink]").click()
        for color in (BLUE, GREEN, BLUE):
            self.until(lambda: self.colors() == [color])

        self.press("4")
        self.assertEqual(self.colors(), [MARK])

    def test_zoom_gives_exact_values_even_where_nearly_transparent(self) -> None:
        expected = Image.frombytes("RGBA", (90, 70), random.Random(1).randbytes(4 * 90 * 70))
        expected.putpixel((61, 33), (201, 102, 53, 3))
        actual = expected.copy()
        actual.putpixel((61, 33), (201, 103, 53, 3))
        self.compare(expected, actual)
        self.assertIn("1 pixel differs, by 1 level, at 61,33", self.one("#message").text)

        self.one("#worst").click()
        self.assertEqual(self.one("#zoom").text, "8000%")
        self.assertEqual(self.one("#values").text.split(),
                         "pixel 61,33 expected 201 102 53 3 actual 201 103 53 3".split())
        pane = self.screenshot(self.all("canvas")[2])
        x, y = pane.width // 2, pane.height // 2
        self.assertEqual(pane.getpixel((x - 32, y)), MARK)
        colors = pane.crop((x - 24, y - 24, x + 24, y + 24)).getcolors(48 * 48)
        self.assertGreater(len(colors), 10, "no numbers are written on the pixel")

        self.press(LEFT_ARROW)
        self.assertIn("actual {} {} {} {}".format(*actual.getpixel((60, 33))),
                      self.one("#values").text)
        self.actions().move_to_element(self.all("canvas")[0]).move_by_offset(80, 160).perform()
        self.assertIn("pixel 62,35 ", self.one("#values").text)
        self.one("#out").click()
        self.assertEqual(self.one("#zoom").text, "4000%")

    def test_failures_come_first_and_names_stay_text(self) -> None:
        hostile = "<img src=x onerror=alert(1)><!--&amp;\"' #?%41"
        name = "</script><script>document.title = 1</script>"
        scene = SMALL_SCENE.replace("crate", f"'{name}'")
        for stem in ("fine", hostile):
            self.write(f"{stem}.yaml", scene)
        self.camber("test", "--update")
        self.write(f"{hostile}.yaml", scene.replace("[0, 1, 0]", "[1, 1, 0]"))
        self.write("new.yaml", scene)
        self.camber("test", "--report", "report", status=1)

        self.open("report/index.html")
        self.until(lambda: "expected" in self.one("#values").text)
        self.assertEqual(self.browser.title, "Camber report")
        self.assertEqual(self.one("#totals").text, "1 different, 1 missing, 1 passed")
        self.assertEqual([row.text for row in self.all("#list span:first-child")],
                         [f"{stem}.yaml frame 0" for stem in (hostile, "new", "fine")])
        self.assertIn(f"object {name}:", self.one("#message").text)

        self.press("j")
        self.assertEqual([caption.text for caption in self.all("figcaption")], ["actual"])
        self.one("#search").send_keys("FINE")
        [row] = self.all("#list button")
        row.click()
        self.assertEqual(self.one("#name").text, "fine.yaml frame 0")
        self.assertEqual(self.all("canvas"), [])

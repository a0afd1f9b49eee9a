"""In Chromium: from a click on Generate to the first frame, playback, dragging and typing."""

import statistics

from .driver import Visitor, chromium
from .serving import serving

EXAMPLES = ("Sign up", "Settings", "Shop", "Dashboard", "Product", "Two columns")
TYPED = " and more"
PAUSES = (0, 0, 750, 0, 0, 900, 0, 0, 1100)  # ms before each key: in a pause, variations are begun

FIRST_FRAME = """async () => {
  const { store, player } = window.layoutflow;
  const frame = () => new Promise(requestAnimationFrame);
  const [earlier, clicked] = [store.run, performance.now()];
  document.querySelector("#generate").click();
  while (store.run === earlier) await frame();
  await frame();
  const started = performance.now();
  let frames = 0;
  for (; player.playing; frames++) await frame();
  return [started - clicked, (1000 * frames) / (performance.now() - started)];
}"""

# The pointer moves once a frame for three seconds. The press before it is a real one.
DRAG = """async ([x, y]) => {
  const { live, view } = window.layoutflow;
  let frames = (live.updates = 0);
  for (const started = performance.now(); performance.now() - started < 3000; frames++) {
    const clientY = y + 120 * Math.sin((performance.now() - started) / 400);
    view.stage.svg.dispatchEvent(new PointerEvent("pointermove", { clientX: x, clientY, isPrimary: true }));
    await new Promise(requestAnimationFrame);
  }
  return [live.updates / 3, frames / 3];
}"""

# From a key, typed into the last words of the outline, to the first frame that shows it.
KEY = """async ([key, pause]) => {
  await new Promise((resolve) => setTimeout(resolve, pause));
  const { store } = window.layoutflow;
  const area = document.querySelector("[data-part=outline]");
  const frame = () => new Promise(requestAnimationFrame);
  const [line] = [...area.value.matchAll(/(heading|title|text): [^|\\n]*[^ |\\n] ?/g)].slice(-1);
  const [end, typed] = [line.index + line[0].length, performance.now()];
  area.setRangeText(key, end, end);
  area.dispatchEvent(new Event("input"));
  while (store.work.due) await frame();
  await frame();
  return performance.now() - typed;
}"""


def measure(visitor: Visitor, example: str) -> None:
    visitor.example(example)
    waits, rates = zip(*(visitor.page.evaluate(FIRST_FRAME) for _ in range(7)), strict=True)
    typing = ""
    if visitor.read("studio.store.isOutline"):
        visitor.tab("Outline")
        delays = [visitor.page.evaluate(KEY, [*key]) for key in zip(TYPED, PAUSES, strict=True)]
        typing = f"{statistics.median(delays):.0f}, {max(delays):.0f}"
        visitor.settle()
    point = visitor.pixel(*visitor.centre(len(visitor.elements) // 2))
    visitor.page.mouse.move(*point)
    visitor.page.mouse.down()
    updates, frames = visitor.page.evaluate(DRAG, list(point))
    visitor.page.mouse.up()
    visitor.settle()
    cells = (
        len(visitor.elements),
        statistics.median(waits),
        statistics.median(rates),
        updates,
        frames,
    )
    print(
        " | ".join([f"| {example}", *(f"{cell:.0f}" for cell in cells), f"{typing} |"]), flush=True
    )


if __name__ == "__main__":
    print(
        "| Example | Elements | First frame, ms | Playback, frames/s | Drag, updates/s | frames/s | Key, ms |"
    )
    with serving() as server, chromium() as browser:
        visitor = Visitor(browser, server.url)
        for example in EXAMPLES:
            measure(visitor, example)

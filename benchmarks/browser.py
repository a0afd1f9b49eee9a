"""In Chromium: from a click on Generate to the first frame, playback, and live re-flow."""

import statistics

from .driver import Visitor, chromium
from .serving import serving

EXAMPLES = [
    ("Types given", "Login"),
    ("Types given", "Settings"),
    ("Unconditional", "Nine elements"),
]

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
  const { store, view } = window.layoutflow;
  const amend = store.amend;
  let [updates, frames] = [0, 0];
  store.amend = (change) => (updates++, amend.call(store, change));
  for (const started = performance.now(); performance.now() - started < 3000; frames++) {
    const clientY = y + 120 * Math.sin((performance.now() - started) / 400);
    view.stage.svg.dispatchEvent(new PointerEvent("pointermove", { clientX: x, clientY, isPrimary: true }));
    await new Promise(requestAnimationFrame);
  }
  delete store.amend;
  return [updates / 3, frames / 3];
}"""


def measure(visitor: Visitor, task: str, example: str) -> None:
    visitor.page.get_by_label(task, exact=True).check()
    visitor.generate(example)
    waits, rates = zip(*(visitor.page.evaluate(FIRST_FRAME) for _ in range(9)), strict=True)
    point = visitor.pixel(*visitor.centre(len(visitor.elements) // 2))
    visitor.page.mouse.move(*point)
    visitor.page.mouse.down()
    updates, frames = visitor.page.evaluate(DRAG, list(point))
    visitor.page.mouse.up()
    cells = statistics.median(waits), statistics.median(rates), updates, frames
    print(f"| {example} | " + " | ".join(f"{cell:.0f}" for cell in cells) + " |", flush=True)


if __name__ == "__main__":
    print(
        "| Example | First frame, ms | Playback, frames/s | Re-flow, updates/s | Drag, frames/s |"
    )
    with serving() as server, chromium() as browser:
        visitor = Visitor(browser, server.url)
        for task, example in EXAMPLES:
            measure(visitor, task, example)

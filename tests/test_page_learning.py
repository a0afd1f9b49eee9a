"""What the page shows of the method is true of what is on the canvas."""

import re

from playwright.sync_api import expect
from visiting import ARTICLE, click, hold, paste

from app.catalogue import Catalogue


def test_the_tour_poses_the_canvas_and_leaves_it_as_it_was(user):
    canvas, view, elements = user.part("canvas"), user.read("studio.store.view"), user.elements
    user.press("How it works")
    expect(user.part("tour")).to_contain_text("flow matching")
    expect(user.part("clock")).to_contain_text("t = 0.00")
    for kind in ("arrow", "ghost", "trail"):
        user.press("Next")
        expect(canvas.locator(f".{kind}")).to_have_count(len(elements))
    user.press("Next")
    expect(user.page.get_by_role("link", name="paper")).to_have_attribute(
        "href", re.compile("2403.18187")
    )
    user.press("Done")
    assert (user.read("studio.store.view"), user.elements) == (view, elements)


def test_arrows_stay_short_at_the_last_steps(user):
    user.press("Arrows")
    user.part("slider").fill("5.5")
    expect(user.part("clock")).to_contain_text("step 5/6")
    heights = "paths => paths.map(path => path.getBoundingClientRect().height)"
    longest = max(user.part("canvas").locator(".arrow").evaluate_all(heights))
    assert 0 < longest < user.part("canvas").locator(".paper").bounding_box()["height"] / 2


def test_charts_share_the_screen_and_say_when_they_are_out_of_date(user):
    paste(user, ARTICLE)
    user.generate()
    user.tab("Charts")
    click(user, *user.centre(3))
    sample, (picked,) = (
        user.read("studio.store.flow.packed.sample"),
        user.read("studio.store.selection"),
    )
    expect(user.part("charted")).to_contain_text(f"Sample {sample} of seed 0, box {picked}")
    user.press("Step 6")
    user.wait(
        "[...document.querySelectorAll('.js-plotly-plot')]"
        ".filter(c => Math.abs(c.layout.shapes[0].x0 - 0.837) < 0.001).length === 4"
    )
    for locator in (
        user.part("charts").locator("figure").nth(2),
        user.part("slider"),
        user.part("canvas"),
    ):
        expect(locator).to_be_in_viewport(ratio=0.9)

    user.page.keyboard.press("Escape")
    click(user, *user.centre(3))
    user.page.keyboard.press("ArrowUp")
    expect(user.part("charted")).to_contain_text("Out of date")
    expect(user.part("clock")).to_have_text("edited since its flow")
    expect(user.part("filmstrip").locator("button")).to_have_count(0)
    user.press("Share")
    user.press("GIF of the flow")
    expect(user.part("message")).to_contain_text("changed since its flow")
    user.press("Undo")
    expect(user.part("clock")).to_contain_text("step 11/11")


def test_a_comparison_is_of_the_variation_on_view(user):
    user.example("Six boxes")
    user.part("variations").locator("button").nth(3).click()
    sample = user.read("studio.store.offer.runs[3].packed.sample")
    user.tab("Compare")
    user.press("Flow against diffusion")
    captions = user.part("comparison").locator("figcaption")
    origin = rf"50 steps\s+Sample {sample} of seed 0"
    expect(captions).to_have_text(
        [re.compile(f"{name}, {origin}") for name in ("fast", "DDIM", "DDPM")]
    )
    flow, _, ddpm = (float(text.split()[-1]) for text in captions.all_inner_texts())
    assert ddpm > 3 * flow
    expect(user.part("finding")).to_contain_text("either may be the shorter")
    user.press("Compare solvers")
    expect(captions).to_have_text([re.compile("fast, 11 steps"), re.compile("Euler, 4 steps")])
    assert user.read(
        "studio.player.comparison[0].packed.numbers === studio.store.flow.packed.numbers"
    )
    user.press("Back to editing")
    expect(user.part("comparison")).to_be_hidden()


def test_a_model_that_was_trained_by_diffusion_is_the_one_compared_with(user):
    """The page only reads this flag, so another name for the same weights stands in for one."""
    described = Catalogue(["rico"], "cpu").describe()["rico"]
    assert described["diffusion"] is False
    user.read("void (studio.store.models.publaynet = { ...studio.store.model, diffusion: true })")
    held = hold(user, "compare")
    user.read("void studio.comparison.withDiffusion()")
    while not held:
        user.page.wait_for_timeout(10)
    samplers = held[0].request.post_data_json["data"]["samplers"]
    assert [one["model"] for one in samplers] == ["rico", "publaynet", "publaynet"]

"""What the tests of the page share. Each of them also fails on a console error or an outside request."""

import json

from playwright.sync_api import expect

BOX = ("x", "y", "width", "height")
ARTICLE = {
    "canvas": {"width": 400, "height": 600},
    "elements": [
        {"type": "Card", "x": 20, "y": 60, "width": 360, "height": 180},
        {"type": "Image", "x": 40, "y": 80, "width": 120, "height": 100},
        {"type": "Text", "x": 40, "y": 300, "width": 320, "height": 40, "pinned": ["type"]},
        {"type": "Text Button", "x": 40, "y": 380, "width": 320, "height": 50, "pinned": ["type"]},
    ],
}


def paste(user, layout):
    user.press("Documents")
    user.part("pasted").fill(layout if isinstance(layout, str) else json.dumps(layout))
    user.press("Open this text")
    expect(user.part("message")).to_contain_text("the pasted text")
    user.settle()


def box(user, index):
    return [user.elements[index][field] for field in BOX]


def boxes_of(elements):
    return [[element[field] for field in BOX] for element in elements]


def boxes(user):
    return boxes_of(user.elements)


def click(user, x, y):
    user.page.mouse.click(*user.pixel(x, y))
    user.settle()
    return user.read("studio.store.selection")


def pick(user, name, **options):
    """A row of the list of elements."""
    user.page.get_by_role("button", name=name, exact=True).click(**options)


def hold(user, action):
    """Requests of this action wait in the list that it gives, until `release`."""
    held = []

    def route(one):
        is_held = f'"action":"{action}"' in one.request.post_data
        held.append(one) if is_held else one.fallback()

    user.page.route("**/component_server/**", route)
    return held


def release(user, held):
    while not held:
        user.page.wait_for_timeout(10)
    for route in held[:]:
        route.continue_()
    user.page.unroute_all()
    user.settle()


def share(user):
    user.press("Share")
    expect(user.part("link")).not_to_have_value("")
    link = user.part("link").input_value()
    user.page.keyboard.press("Escape")
    return link


def names(user):
    user.press("Documents")
    rows = user.part("documents").locator("li > button:first-child")
    expect(rows.first).to_be_visible()
    found = rows.all_inner_texts()
    user.page.keyboard.press("Escape")
    return found

"""A site for the browser tests, and one way to drive both Chromium and Firefox."""

import base64
import time

from support import STRING, obj, ref

PLAIN_HOST = "docs.test"
"""Both browsers take it for 127.0.0.1, but do not trust it as they do that address."""


def _when_mode(mode, field):
    narrowed = {"type": "string", "description": f"Only in the mode {mode}."}
    return {"if": obj(["mode"], mode={"const": mode}), "then": obj(**{field: narrowed})}


AWKWARD = obj(
    many={"enum": [f"value-{number}" for number in range(300)]},
    wide={"pattern": "^" + "[a-z]" * 80, "description": "```\n" + "x" * 300 + "\n```"},
    mode=STRING,
    **{"n" * 120: obj(inner=STRING)},
) | {"allOf": [_when_mode("near", "street"), _when_mode("far", "country")]}

_PARTS = {f"part{number}": obj(**{f"item{index}": STRING for index in range(8)}) for number in range(20)}
_CARD = obj(["kind"], kind={"const": "card"}, number=STRING)
_BANK = obj(["kind"], kind={"const": "bank"}, iban=STRING)
_BRANCH = obj(leaf=STRING, left=ref("Branch"), a_rather_long_name_for_a_field=obj(and_another_inside_it=STRING))
LARGE = obj(**_PARTS, payment={"oneOf": [_CARD, _BANK]}, tree=ref("Branch")) | {"$defs": {"Branch": _BRANCH}}

_TALL = STRING | {"description": "\n\n".join(["Its row is taller than a browser would guess."] * 5)}
LONG = obj(**{f"field{number}": _TALL for number in range(250)}, last=obj(needle={"$ref": "awkward.json"}))


def build_site(project):
    project.copy_example()
    project.write(
        {
            "awkward.json": AWKWARD,
            "large.json": LARGE,
            "long.json": LONG,
            "twice.v1.json": obj(),
            "twice.v2.json": obj(name={"type": "string", "description": "What it is called."}),
            "fixtures/large/valid/by-bank.json": {"payment": {"kind": "bank", "iban": "NL00"}},
            "fixtures/large/valid/tall.json": {"lines": [*range(150), "the-last-line"]},
            "fixtures/large/valid/long.json": {"lines": ["many words"] * 500},
            "fixtures/large/invalid/bare-leaf.json": {"tree": {"left": {"leaf": 1}}},
        }
    )
    entries = [
        {"id": "awkward", "schema": "awkward.json", "status": "deprecated"},
        {"id": "large", "schema": "large.json"},
        {"id": "long", "schema": "long.json"},
        {"id": "twice", "schema": "twice.v1.json", "status": "deprecated"},
        {"id": "twice", "schema": "twice.v2.json"},
    ]
    project.edit("catalog.json", lambda catalog: catalog["contracts"].extend(entries)).build()


def row(tab, anchor):
    return tab.locator(f'[id="field-{anchor}"]')


class Reader:
    """What a reader does and sees, in either browser. Elements are named by CSS selectors."""

    def expect(self, expression, wanted=True):
        """Waits until the script's value is the one wanted."""
        deadline = time.monotonic() + 10
        while self.value(expression) != wanted and time.monotonic() < deadline:
            time.sleep(0.05)
        assert self.value(expression) == wanted, expression

    def top_of(self, selector):
        return self.value(_top_of(selector))

    def steady_top_of(self, selector):
        """Once the blocks around it have been laid out."""
        tops = [self.top_of(selector)]
        while tops[-4:] != [tops[-1]] * 4:
            time.sleep(0.1)
            tops.append(self.top_of(selector))
        return tops[-1]

    def expect_top(self, selector, top):
        self.expect(f"Math.abs({_top_of(selector)} - {top}) < 2")

    def expect_target_in_view(self):
        top = _top_of(":target")
        self.expect(f"{top} > 50 && {top} < innerHeight - 20")

    def scroll_to(self, selector):
        self.value(f"document.querySelector({selector!r}).scrollIntoView({{block: 'center'}})")


def _top_of(selector):
    return f"document.querySelector({selector!r})?.getBoundingClientRect().top"


class Chromium(Reader):
    def __init__(self, tab):
        self._tab = tab

    def open(self, address):
        self._tab.goto(address)

    def value(self, expression):
        return self._tab.evaluate(expression)

    def click(self, selector):
        self._tab.locator(selector).first.click()

    def follow(self, selector):
        with self._tab.expect_navigation():
            self.click(selector)

    def type(self, selector, words):
        self._tab.locator(selector).press_sequentially(words)

    def press(self, key):
        self._tab.keyboard.press(key)

    def back(self):
        self._tab.go_back()

    def reload(self):
        self._tab.reload()

    def pdf(self):
        return self._tab.pdf()


class Firefox(Reader):
    def __init__(self, marionette):
        self._session = marionette
        self._first_tab = marionette.current_window_handle
        marionette.switch_to_window(marionette.open(type="tab", focus=True)["handle"])

    def close(self):
        self._session.close()
        self._session.switch_to_window(self._first_tab)

    def open(self, address):
        self._session.navigate(address)

    def value(self, expression):
        return self._session.execute_script(f"return {expression}", sandbox=None)

    def click(self, selector):
        self._session.find_element("css selector", selector).click()

    def follow(self, selector):
        """A click waits for the next page by itself."""
        self.click(selector)

    def type(self, selector, words):
        self._session.find_element("css selector", selector).send_keys(words)

    def press(self, key):
        self._session.actions.sequence("key", "keyboard").send_keys({"Escape": "\ue00c"}.get(key, key)).perform()

    def back(self):
        self._session.go_back()

    def reload(self):
        self._session.refresh()

    def pdf(self):
        # The client has no method for this command.
        return base64.b64decode(self._session._send_message("WebDriver:Print", {}, key="value"))

"""Read a page and post its form as a browser would, for the tests that need no real one."""

from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, client, response):
        super().__init__()
        self.client, self.status, self.html = client, response.status_code, response.text
        self.path = response.url.path
        self.action = self.preview = self.focus = None
        self.fields, self.disabled, self.options, self.buttons, self.notes = {}, {}, {}, [], {}
        self.alert, self.notice, self.chat = "", "", []
        self.actions = []  # of the buttons that post elsewhere
        self._name = self._within = None
        self.feed(response.text.partition("<main>")[2])

    def press(self, name=None, value="", typing=None):
        """Type into the fields and press a button. With no button named, it is Enter."""
        assert set(typing or ()) <= set(self.fields)
        assert name is None or (name, value) in self.buttons
        form = self.fields | (typing or {}) | ({name: value} if name else {})
        posted = {name: text.replace("\n", "\r\n") for name, text in form.items()}
        return Page(self.client, self.client.post(self.action, data=posted))

    def post_to(self, ending, **typing):
        """Press the one button whose own address ends so."""
        [action] = [one for one in self.actions if one.endswith(ending)]
        assert set(typing) <= set(self.fields)
        return Page(self.client, self.client.post(action, data=self.fields | typing))

    def say(self, message):
        return self.press(typing={"message": message})

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if "autofocus" in given:
            self.focus = given.get("name")
        if tag == "form" and given.get("id") == "work":
            self.action = given["action"]
        elif tag == "iframe":
            self.preview = given["srcdoc"]
        elif tag == "button":
            self.buttons.append((given.get("name"), given.get("value", "")))
            self.actions += [given["formaction"]] if "formaction" in given else []
        elif tag in ("input", "select", "textarea") and given.get("type") != "file":
            self._name = given["name"]
            (self.disabled if "disabled" in given else self.fields)[self._name] = given.get("value", "")
        elif tag == "option" and self._within == "select":
            self.options.setdefault(self._name, []).append(given["value"])
            if "selected" in given:
                self.fields[self._name] = given["value"]
        self._within = self._container(tag, given) or self._within

    def _container(self, tag, given):
        if given.get("id", "").startswith("notes:"):
            return given["id"]
        if given.get("role") in ("alert", "status") or given.get("class") in ("said", "reply"):
            return given.get("role", "chat")
        return tag if tag in ("select", "textarea") else None

    def handle_endtag(self, tag):
        if tag in ("div", "select", "textarea") or (
            tag == "p" and self._within in ("chat", "alert", "status")
        ):
            self._within = None

    def handle_data(self, data):
        if self._within == "textarea":
            self.fields[self._name] = data.removeprefix("\n")
        elif self._within == "alert":
            self.alert += data
        elif self._within == "status":
            self.notice += data
        elif self._within == "chat":
            self.chat.append(data)
        elif self._within and self._within.startswith("notes:") and data.strip():
            path = self._within.removeprefix("notes:")
            self.notes[path] = self.notes.get(path, "") + data

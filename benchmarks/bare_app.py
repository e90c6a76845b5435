"""The least that a Textual and pydantic app can be."""

from pydantic import BaseModel
from textual.app import App
from textual.widgets import Static


class Greeting(BaseModel):
    text: str


class Bare(App):
    def compose(self):
        yield Static(Greeting(text="Ready").text)


if __name__ == "__main__":
    Bare().run()

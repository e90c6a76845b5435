"""The phones' server, kept by a widget so that it lasts exactly as long as the game screen."""

from textual.signal import Signal
from textual.widget import Widget

from hexfront_engine.games.live_game import LiveGame
from hexfront_tui.terminal import crash_message
from hexfront_web.room import Room
from hexfront_web.server import Server


class Serving(Widget):
    DEFAULT_CSS = "Serving { display: none; }"

    def __init__(self, live: LiveGame, host: str | None, port: int | None) -> None:
        """Refuses if it cannot listen."""
        super().__init__()
        self._live = live
        self.changed = Signal[None](self, "changed")
        """Published when a key or a connection comes or goes."""
        self.sat = Signal[int](self, "sat")
        self.server, self.room = self._started(host, port)

    def _started(self, host: str | None, port: int | None) -> tuple[Server, Room]:
        server = Server(self._live.game, self._tell_of_crash, host, port)
        room = server.start(self._live)
        room.on_change = lambda: self.changed.publish(None)
        room.on_sit = self._tell_of_sitting
        return server, room

    async def move_to(self, host: str) -> None:
        """Serve on another address or, if that is refused, on the old one again."""
        old = self.server
        await old.stop()
        try:
            self.server, self.room = self._started(host, old.port)
        except Exception:
            self.server, self.room = self._started(old.host, old.port)
            raise

    async def on_unmount(self) -> None:
        await self.server.stop()

    def _tell_of_sitting(self, seat: int) -> None:
        self.sat.publish(seat)
        self.notify(f"{self._live.view.state.setup.names[seat]} sat down.", markup=False, timeout=3)

    def _tell_of_crash(self, details: str) -> None:
        self.notify(crash_message(details), title="A phone", severity="error", markup=False)

"""Runs the real tray, and answers one question about it for each line of standard input.

It has a process of its own because OpenCV, which other tests load, brings another Qt.
"""

import json
import sys

from PySide6.QtCore import QSocketNotifier
from PySide6.QtGui import QImage

from signcaption.cli import main
from signcaption.ui.tray import app
from signcaption.ui.tray.icons import state_icon


def actions(menu):
    for action in menu.actions():
        if action.isVisible() and action.text():
            yield action
            if action.isEnabled() and (submenu := action.menu()):
                yield from actions(submenu)


def grey(icon):
    image = icon.pixmap(16).toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    return list(bytes(image.constBits()))


class RemoteTray(app.Tray):
    def __init__(self, link):
        super().__init__(link)
        self._requests = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read)
        self._requests.activated.connect(self._answer)

    def _answer(self):
        if text := json.loads(sys.stdin.readline()):
            next(each for each in actions(self.menu) if each.text() == text and each.isEnabled()).trigger()
        place = self.icon and self.icon.geometry()
        seen = {
            "items": [action.text() for action in actions(self.menu)],
            "checked": [action.text() for action in actions(self.menu) if action.isChecked()],
            "icon": self.icon and grey(self.icon.icon()),
            "place": place.center().toTuple() if place else None,
            "icons": {state: grey(state_icon(state)) for state in app.texts.STATES},
            "menu_open": self.menu.isVisible(),
            "window": self.window.isVisible(),
            "message": self.message.text(),
            "opencv": "cv2" in sys.modules,
        }
        print(json.dumps(seen), flush=True)


if __name__ == "__main__":
    app.Tray = RemoteTray
    main(["tray"])

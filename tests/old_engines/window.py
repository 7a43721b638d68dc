"""Shows a page in Qt's Chromium until its title begins with "done". Runs on Python 3.7 too."""

import os
import sys

from PyQt5.QtCore import QTimer, QUrl
from PyQt5.QtWebEngineWidgets import QWebEngineSettings, QWebEngineView
from PyQt5.QtWidgets import QApplication


def finish(title):
    if os.environ.get("SCREENSHOT"):
        view.grab().save(os.environ["SCREENSHOT"])
    print(title, flush=True)
    os._exit(0)  # these engines often crash while shutting down


application = QApplication(["set"])
view = QWebEngineView()
if hasattr(QWebEngineSettings, "PlaybackRequiresUserGesture"):  # our keys are scripted
    view.settings().setAttribute(QWebEngineSettings.PlaybackRequiresUserGesture, False)
view.resize(1280, 720)
view.titleChanged.connect(lambda title: title.startswith("done") and finish(title))
view.load(QUrl(sys.argv[1]))
view.show()
QTimer.singleShot(90000, lambda: finish("timed out at " + view.title()))
application.exec_()

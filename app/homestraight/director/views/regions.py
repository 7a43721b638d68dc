"""Which view fills which element of director.html."""

from homestraight.director.views import answer, example, frame, inspector, panels, setup

#: Each region's view, the screen that it is on, and the seconds between looks at it while idle.
REGIONS = {
    "bar": (frame.bar, None, 0.5),
    "banner": (frame.banner, None, 0.2),
    "notices": (frame.notices, None, 0.2),
    "dialog": (frame.dialog, None, 0.5),
    "transport": (frame.transport, None, 0.2),
    "shots": (example.shots, "direct", 0.25),
    "example": (example.example, "direct", 0.5),
    "panels": (panels.panels, "direct", 0.5),
    "answer": (answer.answer, "direct", 0.15),
    "inventory": (setup.inventory, "setup", 0.5),
    "plan": (setup.plan, "setup", 0.0),
    "inspector": (inspector.inspector, "setup", 0.5),
}

"""The routes, by what they serve. `server/web/access.py` says who may call each."""

from server.web.routes import (
    browser_camera,
    camera,
    commands,
    demo,
    forecast,
    games,
    kit,
    layouts,
    pages,
    profiles,
    projector,
    recordings,
    seat,
    sharing,
    state,
    terrain,
)

BLUEPRINTS = [
    browser_camera.routes,
    camera.routes,
    commands.routes,
    demo.routes,
    forecast.routes,
    games.routes,
    kit.routes,
    layouts.routes,
    pages.routes,
    profiles.routes,
    projector.routes,
    recordings.routes,
    seat.routes,
    sharing.routes,
    state.routes,
    terrain.routes,
]

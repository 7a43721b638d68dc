"""A stand-in for OBS Studio, written from obs-websocket 5's protocol documentation."""

import asyncio
import base64
import hashlib
from contextlib import asynccontextmanager

from aiohttp import WSMsgType, web

SALT, CHALLENGE = "salt", "challenge"
JPEG = b"\xff\xd8\xff\xe0"


def digest(text):
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


class Refusal(Exception):
    pass


class ObsDouble:
    def __init__(self, scenes=("Wide", "Bow", "Finish"), password="", studio=False):
        self.scenes, self.password = list(scenes), password
        self.program, self.preview = scenes[0], scenes[0] if studio else None
        self.cuts = []
        self.awake = asyncio.Event()  # cleared, it leaves its sockets open and reads nothing
        self.awake.set()
        self.sockets = set()
        self.port = 0

    @asynccontextmanager
    async def running(self):
        app = web.Application()
        app.router.add_get("/", self.session)
        runner = web.AppRunner(app, shutdown_timeout=0.01)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", self.port).start()
        self.port = runner.addresses[0][1]
        try:
            yield f"127.0.0.1:{self.port}"
        finally:
            await runner.cleanup()

    async def session(self, request):
        await self.awake.wait()
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        asked = {"authentication": {"salt": SALT, "challenge": CHALLENGE}} if self.password else {}
        await socket.send_json({"op": 0, "d": {"rpcVersion": 1, **asked}})
        identify = await socket.receive_json()
        proof = digest(digest(self.password + SALT) + CHALLENGE) if self.password else None
        if identify["op"] != 1 or identify["d"].get("authentication") != proof:
            await socket.close(code=4009)
            return socket
        await socket.send_json({"op": 2, "d": {"negotiatedRpcVersion": 1}})
        if identify["d"]["eventSubscriptions"] & 4:
            self.sockets.add(socket)
        try:
            while (message := await socket.receive()).type is WSMsgType.TEXT:
                await self.awake.wait()
                response = await self.respond(message.json()["d"])
                if not socket.closed and request.transport:
                    await socket.send_json({"op": 7, "d": response})
        finally:
            self.sockets.discard(socket)
        return socket

    async def respond(self, request):
        response = {key: request[key] for key in ("requestType", "requestId")}
        try:
            data = await self.perform(request["requestType"], **request.get("requestData", {}))
        except Refusal as refusal:
            return response | {"requestStatus": {"result": False, "code": refusal.args[0]}}
        return response | {"requestStatus": {"result": True, "code": 100}, "responseData": data}

    async def perform(self, kind, **data):
        scene = data.get("sceneName") or data.get("sourceName")
        if scene and scene not in self.scenes:
            raise Refusal(600)
        match kind:
            case "GetSceneList":
                return {
                    "currentProgramSceneName": self.program,
                    "currentPreviewSceneName": self.preview,
                    "scenes": [
                        {"sceneIndex": index, "sceneName": name}
                        for index, name in enumerate(reversed(self.scenes))
                    ],
                }
            case "GetStudioModeEnabled":
                return {"studioModeEnabled": self.preview is not None}
            case "SetCurrentProgramScene":
                self.cuts.append(scene)
                return await self.cut(scene)
            case "SetCurrentPreviewScene":
                if self.preview is None:
                    raise Refusal(506)
                self.preview = scene
                return await self.announce("CurrentPreviewSceneChanged", scene)
            case "GetSourceScreenshot":
                picture = base64.b64encode(JPEG + scene.encode()).decode()
                return {"imageData": f"data:image/{data['imageFormat']};base64,{picture}"}
        raise Refusal(204)

    async def cut(self, scene):
        """What an operator does at OBS itself."""
        self.program = scene
        await self.announce("CurrentProgramSceneChanged", scene)

    async def announce(self, kind, scene):
        event = {"eventType": kind, "eventIntent": 4, "eventData": {"sceneName": scene}}
        for socket in list(self.sockets):
            await socket.send_json({"op": 5, "d": event})

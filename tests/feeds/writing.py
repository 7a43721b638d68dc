"""Small feeds, written for a test."""

from datetime import datetime


def at(text):
    return datetime.fromisoformat(text).timestamp()


def content(*events, issued="", sport="20001065"):
    return f"""<sports-content><sports-metadata date-time="{issued}"><sports-content-codes>
      <sports-content-code code-type="spct:sport" code-key="medtop:{sport}"/>
    </sports-content-codes></sports-metadata>{"".join(events)}</sports-content>"""


def item(body, version, issued="2026-07-01T00:00:00Z", status="usable", guid="urn:a"):
    return f"""<newsItem xmlns="http://iptc.org/std/nar/2006-10-01/" guid="{guid}" version="{version}">
      <itemMeta><versionCreated>{issued}</versionCreated><pubStatus qcode="stat:{status}"/></itemMeta>
      <contentSet><inlineXML>{body}</inlineXML></contentSet></newsItem>"""


def event(*body, key="m1", start="", end="", status="", name="", **properties):
    listed = "".join(
        f'<sports-property formal-name="{formal.replace("_", "-")}" value="{value}"/>'
        for formal, value in properties.items()
    )
    return f"""<sports-event><event-metadata key="{key}" start-date-time="{start}"
      end-date-time="{end}" event-status="{status and "speventstatus:" + status}">{listed}
      <name>{name}</name></event-metadata>{"".join(body)}</sports-event>"""


def team(name, *players, alignment=""):
    metadata = f'<team-metadata alignment="{alignment}"><name>{name}</name></team-metadata>'
    return f"<team>{metadata}{''.join(players)}</team>"


def player(key, name="", nationality="", status=""):
    return f"""<player id="x{key}"><player-metadata key="{key}" nationality="{nationality}"
      status="{status}"><name>{name}</name></player-metadata></player>"""


def part(*body, name="", **attributes):
    given = " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    metadata = f"<tournament-part-metadata {given}><name>{name}</name></tournament-part-metadata>"
    return f"<tournament-part>{metadata}{''.join(body)}</tournament-part>"


def tournament(name, *parts):
    metadata = f"<tournament-metadata><name>{name}</name></tournament-metadata>"
    return f"<tournament>{metadata}{''.join(parts)}</tournament>"

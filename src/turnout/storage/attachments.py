"""The bytes of a session's pictures, notes and files. They are kept apart from its events, and erased with them."""

from collections.abc import Sequence
from dataclasses import replace

from turnout.attachments import Attachment, Kind, is_picture
from turnout.errors import Code, RequestError
from turnout.storage.store import Store


async def keep(
    store: Store, session: str, attachments: Sequence[Attachment], *, epoch: str | None = None
) -> tuple[Attachment, ...]:
    """Stores their bytes, and gives them back without. With `epoch`, a session that was erased since gets none."""
    sql = """INSERT INTO turnout_attachments (session, id, media_type, name, data) SELECT ?, ?, ?, ?, ?
        WHERE ? = '' OR EXISTS (SELECT 1 FROM turnout_sessions WHERE id = ? AND epoch = ?) ON CONFLICT DO NOTHING"""
    for one in attachments:
        if one.data is not None:
            values = (session, one.id, one.media_type, one.name, one.data, epoch or "", session, epoch or "")
            await store.database.commit([(sql, values)])
    return tuple(replace(one, data=None) for one in attachments)


async def fetch(store: Store, session: str, attachment_id: str) -> Attachment:
    sql = "SELECT media_type, name, data FROM turnout_attachments WHERE session = ? AND id = ?"
    for media_type, name, data in await store.database.fetch(sql, session, attachment_id):
        kind: Kind = "picture" if is_picture(media_type) else "file"
        return Attachment(kind, attachment_id, media_type, name, len(data), data=bytes(data))
    raise RequestError(f"this conversation has no attachment {attachment_id!r}", Code.NOT_FOUND)

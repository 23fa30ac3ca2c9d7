"""An attachment in the body of a message."""

from pydantic import Base64Bytes, BaseModel, ConfigDict

from turnout.attachments import Attachment, Kind


class AttachmentBody(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    kind: Kind = "file"
    data: Base64Bytes | None = None
    """Of a picture, a voice note or a file."""
    media_type: str = ""
    name: str = ""
    latitude: float | None = None
    longitude: float | None = None
    address: str = ""
    phone: str = ""

    def as_attachment(self) -> Attachment:
        return Attachment(**dict(self))

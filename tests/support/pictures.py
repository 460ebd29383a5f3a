from dataclasses import dataclass
from io import BytesIO

from PIL import Image


def png(size=(300, 200), colour="red", kind="PNG", **options):
    file = BytesIO()
    Image.new("RGB", size, colour).save(file, kind, **options)
    return file.getvalue()


def picture_in(response):
    assert response.status_code == 200, response.content
    return Image.open(BytesIO(response.content))


@dataclass
class Upload:
    """A file for Django's test client that can be sent more than once."""

    content: bytes
    name: str = "logo.png"

    def read(self):
        return self.content

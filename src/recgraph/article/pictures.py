"""The pictures that templates ask for by name: the build's figures, and the user's own images."""

import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path

from recgraph.article.built_in import BUILT_IN_TEMPLATES
from recgraph.findings.figures import FIGURE_NAMES, Figure
from recgraph.text import listed, quoted

# By suffix: an image's media type, and what a whole file of that type holds.
IMAGE_TYPES = {
    ".png": ("image/png", re.compile(rb"\A\x89PNG.*IEND", re.DOTALL)),
    ".jpg": ("image/jpeg", re.compile(rb"\A\xff\xd8\xff")),
    ".jpeg": ("image/jpeg", re.compile(rb"\A\xff\xd8\xff")),
    ".svg": ("image/svg+xml", re.compile(rb"</svg>")),
}


@dataclass(frozen=True)
class Picture:
    file: str  # in the report's figures/
    panels: tuple[str, ...] = ()  # of a figure that the build drew
    content: bytes = b""  # of the user's own image

    @property
    def anchor(self) -> str:
        return f"figure-{Path(self.file).stem}"

    @property
    def path(self) -> str:
        """Where the Markdown finds it."""
        return f"../figures/{self.file}"

    @property
    def data_url(self) -> str:
        media_type, _ = IMAGE_TYPES[Path(self.file).suffix]
        return data_url(media_type, self.content)


class Pictures:
    """The drawn figures, and those of the user's images that have been asked for so far."""

    def __init__(self, figures: Mapping[str, Figure], own_folder: Path | None) -> None:
        # An image is looked for where a template is: in the user's folder, and then among the built-in ones.
        self._folders = [folder.resolve() for folder in (own_folder, BUILT_IN_TEMPLATES) if folder]
        self._figure_names = list(dict.fromkeys([*FIGURE_NAMES, *figures]))
        self._named = {name: Picture(f"{name}.png", figure.panels) for name, figure in figures.items()}

    def find(self, name: str) -> Picture | None:
        """Give the picture of that name, or None for a figure that this log does not support."""
        if name not in self._named and name not in FIGURE_NAMES:
            self._named[name] = Picture(self._file_for(name), content=self._read(name))
        return self._named.get(name)

    def by_path(self) -> dict[str, Picture]:
        return {picture.path: picture for picture in self._named.values()}

    def own_files(self) -> dict[str, bytes]:
        """Give the user's images under the names of their copies."""
        return {picture.file: picture.content for picture in self._named.values() if picture.content}

    def _read(self, name: str) -> bytes:
        suffix = Path(name).suffix.lower()
        if suffix not in IMAGE_TYPES:
            raise ValueError(
                f"there is no figure {quoted(name)}. Name {listed(self._figure_names, 'or')}, "
                f"or a {listed(IMAGE_TYPES, 'or')} file in the folder of your templates"
            )
        folder = next((each for each in self._folders if (each / name).exists()), self._folders[0])
        path = (folder / name).resolve()  # follow symbolic links, to catch one that leaves the folder
        if not path.is_relative_to(folder):
            raise ValueError(
                f"the image {quoted(name)} is outside the folder of your templates. Copy it there"
            )
        if any(part.startswith(".") for part in path.relative_to(folder).parts):
            raise ValueError(
                f"the image {quoted(name)} is hidden, so no build would see it change. Rename it"
            )
        if not path.is_file():
            raise ValueError(f"there is no image {quoted(name)} in the folder of your templates")
        content = path.read_bytes()
        _, whole_file = IMAGE_TYPES[suffix]
        if not whole_file.search(content):
            raise ValueError(f"the image {quoted(name)} is not a whole {suffix} file")
        return content

    def _file_for(self, name: str) -> str:
        """Name an image's copy so that it is safe in a link and on any disk, and is like no other."""
        path = Path(name.lower())
        stem = "-".join(["own", *re.findall("[a-z0-9]+", path.stem)])
        taken = {Path(picture.file).stem for picture in self._named.values()}
        numbered = (f"{stem}-{number}" for number in count(2))
        return next(each for each in chain([stem], numbered) if each not in taken) + path.suffix


def data_url(media_type: str, content: bytes) -> str:
    """Make an address that holds its content, so that the page needs no other file."""
    return f"data:{media_type};base64,{b64encode(content).decode()}"

"""FrameNet's name for the part that a verb's subject or object plays."""

from __future__ import annotations

from pathlib import Path
from xml.etree import ElementTree

from training.talk.hard.analysis import Mention


class Frames:
    def __init__(self, folder: Path) -> None:
        """A verb takes the frame in which it was labelled most often."""
        senses: dict[str, list[tuple[int, list[str]]]] = {}
        for path in sorted(folder.glob("*.xml")):
            frame = ElementTree.parse(path).getroot()
            core = [
                e for e in frame.findall("{*}FE") if e.get("coreType") == "Core" and e.get("name") != "Cause"
            ]
            # Those who can act come first, so the first is the subject's and the second the object's.
            core.sort(key=lambda element: element.find("{*}semType[@name='Sentient']") is None)
            roles = [element.attrib["name"].replace("_", " ").lower() for element in core[:2]]
            for unit in frame.findall("{*}lexUnit[@POS='V']") if len(roles) == 2 else ():
                labelled = sum(int(count.get("annotated", 0)) for count in unit.findall("{*}sentenceCount"))
                senses.setdefault(unit.attrib["name"].removesuffix(".v"), []).append((labelled, roles))
        self._roles = {verb: max(own)[1] for verb, own in senses.items()}

    def role(self, mention: Mention) -> str | None:
        roles = self._roles.get(mention.verbs[0])
        return roles[mention.role == "o"] if roles else None

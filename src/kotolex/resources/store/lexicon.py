"""The SQLite store that the builders fill from Wikipedia."""

import json
from typing import Any

from kotolex.resources.home import PathArg, lexicon_path
from kotolex.resources.store.connections import LEXICON
from kotolex.resources.store.database import Database


class Lexicon(Database):
    """An open lexicon file, by default the one in the data folder."""

    def __init__(self, db: PathArg | None = None) -> None:
        super().__init__(lexicon_path(db), LEXICON)
        self.layers: dict[str, dict[str, Any]] = {}
        """What each built layer holds, and which dump it came from."""
        fields = ["built", "kotolex", "partial", "pages", "rows", "first_page_id", "last_page_id"]
        for name, dumps, summary, *values in self.rows(
            f"SELECT name, dumps, summary, {', '.join(fields)} FROM layers ORDER BY name"
        ):
            layer = dict(zip(fields, values, strict=True))
            layer.update(dumps=json.loads(dumps), summary=json.loads(summary))
            self.layers[name] = layer | {"partial": bool(layer["partial"])}

    @classmethod
    def if_built(cls, db: PathArg | None) -> "Lexicon | None":
        """Open ``db``, which must exist, or else the default lexicon if there is one."""
        return cls(db) if db is not None or lexicon_path().exists() else None

    def __reduce__(self) -> tuple[Any, ...]:
        return Lexicon, (self.path,)

"""Finds documents, their resources and anchors, and the targets of references. It never uses the network."""

import os
import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from jsonschema_specifications import REGISTRY as META_SCHEMAS

from ..errors import Location, Refusal, split_pointer
from . import dialects
from .dialects import Dialect
from .load import Json, read_json
from .metacheck import check_schema
from .wording import suggestion

RECURSIVE = ""  # $recursiveAnchor is a dynamic anchor without a name, and "#" refers to it.


@dataclass(eq=False)
class Resource:
    """A schema with a URI of its own."""

    uri: str
    path: Path | None  # The file that holds it.
    root: "Place | None" = None
    anchors: dict[str, "Place"] = field(default_factory=dict)
    dynamic_anchors: dict[str, "Place"] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Place:
    """One subschema as it stands in its document."""

    schema: Json
    location: Location
    resource: Resource
    dialect: Dialect


def _join(base: str, reference: str) -> str:
    """RFC 3986 resolution, which urljoin performs only for the schemes that it knows."""
    scheme, target = urlsplit(base).scheme, urlsplit(reference).scheme
    if reference.startswith("#") or not reference:
        return base + reference
    if target or scheme == "file":
        return urljoin(base, reference)
    joined = urljoin("http" + base[len(scheme) :], reference).removeprefix("http:")
    return f"{scheme}:{joined if base.startswith(scheme + '://') else joined.removeprefix('///')}"


def _nearest_step(token: str, holder: Json) -> str:
    if not isinstance(holder, dict):
        return ""
    others = [name for name in dialects.DEFINITIONS if name in holder]
    return suggestion(others[0] if others and token in dialects.DEFINITIONS else token, holder)


class Resolver:
    def __init__(self, home: Path, folders: Sequence[tuple[str, Path]], default_draft: str) -> None:
        """`home` is the folder that files are labelled from; `folders` stand for URI prefixes."""
        self._home = home
        self._folders = sorted(folders, key=lambda pair: -len(pair[0]))
        self._default = dialects.standard(default_draft)
        self._by_uri: dict[str, Place] = {}
        self._by_file: dict[Path, Place] = {}
        self._places: dict[Location, Place] = {}
        self._checked: dict[Place, None] = {}
        self._meta_schema_files: list[Path] = []
        self._rivals: dict[tuple[Place, str], Place] = {}

    @property
    def checked(self) -> list[Place]:
        """Every subschema that is known to be one: in a place that its draft defines, or referred to."""
        return list(self._checked)

    @property
    def files(self) -> list[Path]:
        return [
            *(place.resource.path for place in self._by_file.values() if place.resource.path),
            *self._meta_schema_files,
        ]

    def open(self, path: Path, uri: str | None = None) -> Place:
        absolute = Path(os.path.abspath(path))  # noqa: PTH100 - a link's neighbours are those beside the link
        if absolute not in self._by_file:
            label = uri or Path(os.path.relpath(absolute, self._home)).as_posix()
            location = Location(str(path), label)
            self._by_file[absolute] = self._add(read_json(path), location, uri or absolute.as_uri(), path)
        return self._by_file[absolute]

    def child(self, place: Place, *steps: str | int) -> Place:
        return self._check(self._places[place.location.child(*steps)])

    def at(self, document: Place, pointer: str) -> Place:
        """The subschema that the command line names as FILE#pointer."""
        where = Location(document.location.shown, document.location.label, pointer)
        if pointer and not pointer.startswith("/"):
            raise Refusal(where, f'a JSON Pointer starts with "/"; did you mean "#/{pointer}"?')
        return self._check(self._descend(document, pointer, where))

    def follow(self, place: Place, keyword: str) -> Place:
        """The static target of the reference under `keyword`."""
        where = place.location.child(keyword)
        try:
            uri, _, fragment = _join(place.resource.uri, place.schema[keyword]).partition("#")
        except ValueError as error:
            raise Refusal(where, f"not a URI reference: {error}") from None
        root = place.resource.root if uri == place.resource.uri else self._named(self._by_uri, uri, where)
        root = root or self._fetch(uri, place.schema[keyword], place.resource, where)
        fragment = unquote(fragment)
        if not fragment or fragment.startswith("/"):
            return self._check(self._descend(root, fragment, where))
        if target := self._named(root.resource.anchors, fragment, where):
            return self._check(target)
        hint = (
            f'; did you mean "#/{fragment}"?'
            if "/" in fragment
            else suggestion(fragment, root.resource.anchors)
        )
        raise Refusal(
            where, f'cannot resolve the reference: {root.location.shown} has no anchor "{fragment}"{hint}'
        )

    def _named(self, names: dict[str, Place], name: str, where: Location) -> Place | None:
        """Vendors' schemas often repeat an identifier, which matters only if a reference uses it."""
        owner = names.get(name)
        if owner and (rival := self._rivals.get((owner, name))):
            raise Refusal(
                where, f'"{name}" names both {owner.location} and {rival.location}; give each its own'
            )
        return owner

    def _check(self, place: Place) -> Place:
        if place not in self._checked:
            check_schema(place.schema, place.dialect, place.location)
            self._checked[place] = None
        return place

    def _add(self, schema: Json, location: Location, uri: str, path: Path | None) -> Place:
        root = self._index(Place(schema, location, Resource(uri, path), self._default), is_known=True)
        self._by_uri.setdefault(uri, root)
        return root

    def _index(self, place: Place, *, is_known: bool, registers: bool = True) -> Place:
        """Records `place` and its subschemas. It comes with the resource and dialect of its parent."""
        if isinstance(place.schema, dict) and registers:
            place = self._identify(place)
        self._places[place.location] = place
        place.resource.root = place.resource.root or place
        if is_known:
            self._check(place)
        if isinstance(place.schema, dict):
            for steps, schema in place.dialect.subschemas(place.schema):
                child = Place(schema, place.location.child(*steps), place.resource, place.dialect)
                if child.location not in self._places:
                    self._index(
                        child, is_known=is_known and steps[0] in place.dialect.keywords, registers=registers
                    )
        return place

    def _identify(self, place: Place) -> Place:
        schema, resource, dialect = place.schema, place.resource, place.dialect
        is_root = not place.location.pointer
        if isinstance(schema.get("$schema"), str) and (is_root or "$id" in schema or "id" in schema):
            dialect = self._dialect(schema["$schema"], place.location.child("$schema"))
        names = {
            key: schema[key]
            for key in ("$id", "id", "$ref", "$anchor", "$dynamicAnchor")
            if isinstance(schema.get(key), str)
        }
        identifier = dialect.specification.id_of(names)
        if identifier:
            try:
                resource = Resource(urldefrag(_join(resource.uri, identifier)).url, resource.path)
            except ValueError as error:
                raise Refusal(place.location, f"the identifier is not a URI reference: {error}") from None
        place = Place(schema, place.location, resource, dialect)
        if identifier:
            self._claim(self._by_uri, resource.uri, place)
        for anchor in dialect.specification.anchors_in(names):
            self._claim(resource.anchors, anchor.name, place)
        if "$dynamicAnchor" in names and "$dynamicAnchor" in dialect.keywords:
            resource.dynamic_anchors[names["$dynamicAnchor"]] = place
        if dialect.draft == "2019-09" and schema.get("$recursiveAnchor") is True and (identifier or is_root):
            resource.dynamic_anchors[RECURSIVE] = place
        return place

    def _claim(self, names: dict[str, Place], name: str, place: Place) -> None:
        owner = names.setdefault(name, place)
        if owner.schema is not place.schema and owner.schema != place.schema:
            self._rivals.setdefault((owner, name), place)

    def _dialect(self, uri: str, where: Location) -> Dialect:
        if uri.partition("://")[2].rstrip("#") == "json-schema.org/schema":
            return self._default
        if draft := dialects.draft_named(uri):
            return dialects.standard(draft)
        bare = uri.partition("#")[0]
        path = self._mapped_file(bare)
        self._meta_schema_files += filter(None, [path])
        meta_schema: Json = self._by_uri[bare].schema if bare in self._by_uri else path and read_json(path)
        base = (
            dialects.draft_named(str(meta_schema.get("$schema"))) if isinstance(meta_schema, dict) else None
        )
        if base is None:
            drafts = ", ".join(dialects.META_SCHEMA_URIS)
            remedy = f"name one of the drafts {drafts}, or map a meta-schema built on one with --ref URI=DIR"
            raise Refusal(where, f'unknown meta-schema "{uri}"; {remedy}')
        dialect = dialects.standard(base)
        if not dialect.has_vocabularies or not isinstance(meta_schema.get("$vocabulary"), dict):
            return dialect
        try:
            return dialects.with_vocabularies(dialect, meta_schema["$vocabulary"])
        except KeyError as error:
            raise Refusal(where, f"the meta-schema requires the unknown vocabulary {error}") from None

    def _mapped_file(self, uri: str) -> Path | None:
        for prefix, folder in self._folders:
            if uri.startswith(prefix):
                rest = posixpath.normpath("/" + unquote(uri.removeprefix(prefix))).lstrip("/")
                if os.path.isfile(folder / rest):  # noqa: PTH113 - it also takes names that no file can have
                    return folder / rest
        return None

    def _fetch(self, uri: str, reference: str, referrer: Resource, where: Location) -> Place:
        if mapped := self._mapped_file(uri):
            return self.open(mapped, uri)
        meta_uri = dialects.META_SCHEMA_URIS.get(dialects.draft_named(uri) or "", uri)
        if meta_uri in META_SCHEMAS:
            location = Location(meta_uri, meta_uri)
            return self._by_uri.get(meta_uri) or self._add(
                META_SCHEMAS.contents(meta_uri), location, meta_uri, None
            )

        # A file that is published under some URI usually has the same neighbours on disk as it has there.
        parts = urlsplit(reference)
        remedy = "map its URI to a folder with --ref URI=DIR"
        if referrer.path and parts.scheme in ("", "file") and not parts.netloc:
            path = Path(os.path.normpath(referrer.path.parent / unquote(parts.path)))
            if os.path.isfile(path):  # noqa: PTH113
                return self.open(path)
            remedy = f"there is no file {path}"
        raise Refusal(where, f'cannot resolve "{reference}": {remedy}')

    def _descend(self, root: Place, pointer: str, where: Location) -> Place:
        nearest, value, location = root, root.schema, root.location
        for token in split_pointer(pointer):
            if isinstance(value, dict) and token in value:
                value = value[token]
            elif (
                isinstance(value, list)
                and re.fullmatch("0|[1-9][0-9]{0,9}", token)
                and int(token) < len(value)
            ):
                value = value[int(token)]
            else:
                missing = f"{root.location.shown} has nothing at {pointer}{_nearest_step(token, value)}"
                raise Refusal(where, f"cannot resolve the reference: {missing}")
            location = location.child(token)
            nearest = self._places.get(location, nearest)
        if nearest.location == location:
            return nearest
        # The target lies under an unknown keyword, where identifiers have no meaning.
        return self._index(
            Place(value, location, nearest.resource, nearest.dialect), is_known=True, registers=False
        )

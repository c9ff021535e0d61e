"""Finds documents, their resources and anchors, and the targets of references. It never uses the network."""

import os
import posixpath
import re
from collections.abc import KeysView, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import quote, unquote

from jsonschema_specifications import REGISTRY as META_SCHEMAS

from ..errors import Location, Refusal, join_pointer, split_pointer
from . import dialects, uris
from .dialects import Dialect
from .load import Json, read_document
from .metacheck import check_schema
from .neighbours import neighbour, path_beside
from .repairs import Repair, repair
from .wording import suggestion

RECURSIVE = ""  # $recursiveAnchor is a dynamic anchor without a name, and "#" refers to it.

_MOST_HOPS = 100  # References between the parts of a description that are not schemas.
# OpenAPI 3.0 ignores these too, but its authors write them there for want of another place.
_BESIDE_A_REFERENCE = frozenset(("$ref", "nullable", "x-nullable", "readOnly", "writeOnly"))
_NAMING_KEYWORDS = ("$id", "id", "$ref", "$anchor", "$dynamicAnchor")


@dataclass(eq=False)
class Resource:
    """A document, or a schema with a URI of its own."""

    uri: str
    path: Path | None  # The file that holds it.
    api: Dialect | None = None  # If it is part of an API description, the dialect of that description.
    root: "Subschema | None" = None
    anchors: dict[str, "Subschema"] = field(default_factory=dict)
    dynamic_anchors: dict[str, "Subschema"] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Part:
    """Any value of a document, with what is needed to follow references from there."""

    written: Json
    location: Location
    resource: Resource
    dialect: Dialect

    def get(self, step: str | int) -> "Part":
        """An item, or a member. A member that is missing holds None."""
        written = self.written[step] if isinstance(step, int) or step in self.keys else None
        return Part(written, self.location.child(step), self.resource, self.dialect)

    @property
    def keys(self) -> KeysView[str]:
        """Empty unless it is an object."""
        return (self.written if isinstance(self.written, dict) else {}).keys()

    @property
    def reference(self) -> str | None:
        value = self.written.get("$ref") if isinstance(self.written, dict) else None
        return value if isinstance(value, str) else None


@dataclass(frozen=True, eq=False)
class Subschema(Part):
    """A part that is read as a schema. There is one object for each location."""

    schema: Json  # What is written, with the repairs made.
    repairs: tuple[Repair, ...]
    parent: "Subschema | None"

    @cached_property
    def keywords(self) -> dict[str, Json]:
        """Those that have an effect. Before 2019-09, $ref silences its siblings."""
        if not isinstance(self.schema, dict):
            return {}
        heeded = self.dialect.keywords
        if "$ref" in self.schema and not self.dialect.has_vocabularies:
            heeded &= _BESIDE_A_REFERENCE
        return {keyword: value for keyword, value in self.schema.items() if keyword in heeded}


class Resolver:
    """Reads files as references lead to them. It only ever adds to what it knows."""

    def __init__(self, home: Path, folders: Sequence[tuple[str, Path]], default_draft: str) -> None:
        """`home` is the folder that files are labelled from; `folders` stand for URI prefixes."""
        self.descriptions: list[Subschema] = []  # The roots of the OpenAPI and AsyncAPI files.
        self._home = home
        self._folders = sorted(folders, key=lambda pair: -len(pair[0]))
        self._default = dialects.standard(default_draft)
        self._by_uri: dict[str, Subschema] = {}
        self._by_file: dict[Path, Subschema] = {}
        self._by_location: dict[Location, Subschema] = {}
        self._targets: dict[tuple[Resource, str], Part] = {}
        self._checked: dict[Subschema, None] = {}
        self._meta_schema_files: list[Path] = []
        self._rivals: dict[tuple[Subschema, str], Subschema] = {}

    @property
    def checked(self) -> list[Subschema]:
        """All that is known to be a schema: it stands where its draft expects one, or is referred to."""
        return list(self._checked)

    @property
    def files(self) -> list[Path]:
        return [
            *(root.resource.path for root in self._by_file.values() if root.resource.path),
            *self._meta_schema_files,
        ]

    def open(self, path: Path, uri: str | None = None, api: Dialect | None = None) -> Subschema:
        """`api` is the dialect of the description that refers to the file, if one does."""
        absolute = Path(os.path.abspath(path))  # noqa: PTH100 - a link's neighbours are those beside the link
        if absolute not in self._by_file:
            location = Location(str(path), uri or Path(os.path.relpath(absolute, self._home)).as_posix())
            document = read_document(path)
            self._by_file[absolute] = self._add(document, location, uri or absolute.as_uri(), path, api)
        return self._by_file[absolute]

    def child(self, parent: Subschema, *steps: str | int) -> Subschema:
        return self._check(self._by_location[parent.location.child(*steps)])

    def at(self, document: Subschema, pointer: str) -> Part:
        """What the command line names as FILE#pointer."""
        where = Location(document.location.shown, document.location.label, pointer)
        if pointer and not pointer.startswith("/"):
            raise Refusal(where, f'a JSON Pointer starts with "/"; did you mean "#/{pointer}"?')
        return self._descend(document, pointer, where)

    def as_schema(self, part: Part) -> Subschema:
        if part.resource.api is dialects.ASYNCAPI:
            part = _unwrapped(part)
        known = self._by_location.get(part.location)
        if known in self.descriptions:
            remedy = 'name one of its schemas, as in "#/components/schemas/NAME"'
            raise Refusal(part.location, f"an API description is not a schema; {remedy}")
        # Identifiers mean nothing under an unknown keyword, but that is where a description has its schemas.
        in_description = part.resource.api is not None
        return self._check(known or self._index(part, is_known=not in_description, registers=in_description))

    def follow(self, referrer: Subschema, keyword: str) -> Subschema:
        """The static target of the reference under `keyword`."""
        return self.as_schema(self.look_up(referrer, referrer.schema[keyword], keyword))

    def dereference(self, part: Part) -> Part:
        """Follows $ref where a description has it in place of a response, a message or the like."""
        for _ in range(_MOST_HOPS):
            if part.reference is None:
                return part
            part = self.look_up(part, part.reference, "$ref")
        raise Refusal(part.location, "the references from here lead only to each other")

    def look_up(self, referrer: Part, reference: str, *steps: str) -> Part:
        """`steps` lead from the referrer to where the reference is written."""
        key = (referrer.resource, reference)
        if key not in self._targets:
            self._targets[key] = self._find(referrer.resource, reference, referrer.location.child(*steps))
        return self._targets[key]

    def _find(self, base: Resource, reference: str, where: Location) -> Part:
        uri, _, fragment = uris.join(base.uri, reference).partition("#")
        root = base.root if uri == base.uri else self._named(self._by_uri, uri, where)
        root = root or self._fetch(uri, reference, base, where)
        fragment = unquote(fragment)
        if not fragment or fragment.startswith("/"):
            return self._descend(root, fragment, where)
        anchors = root.resource.anchors
        if target := self._named(anchors, fragment, where):
            return target
        hint = f'; did you mean "#/{fragment}"?' if "/" in fragment else suggestion(fragment, anchors)
        raise Refusal(
            where, f'cannot resolve the reference: {root.location.shown} has no anchor "{fragment}"{hint}'
        )

    def _descend(self, root: Subschema, pointer: str, where: Location) -> Part:
        part: Part = root
        for token in split_pointer(pointer):
            if part.resource.api and part.reference and token not in part.written:
                part = self.dereference(part)  # A description may keep a whole section in another file.
            holder = part.written
            if isinstance(holder, dict) and token in holder:
                part = part.get(token)
            elif (
                isinstance(holder, list)
                and re.fullmatch("0|[1-9][0-9]{0,9}", token)
                and int(token) < len(holder)
            ):
                part = part.get(int(token))
            else:
                missing = f"{root.location.shown} has nothing at {pointer}{_nearest_step(token, holder)}"
                raise Refusal(where, f"cannot resolve the reference: {missing}")
            part = self._by_location.get(part.location, part)
        return part

    def _named(self, names: dict[str, Subschema], name: str, where: Location) -> Subschema | None:
        """Vendors' schemas often repeat an identifier, which matters only if a reference uses it."""
        owner = names.get(name)
        if owner and (rival := self._rivals.get((owner, name))):
            raise Refusal(
                where, f'"{name}" names both {owner.location} and {rival.location}; give each its own'
            )
        return owner

    def _check(self, subschema: Subschema) -> Subschema:
        if subschema not in self._checked:
            check_schema(subschema.schema, subschema.dialect, subschema.location)
            self._checked[subschema] = None
        return subschema

    def _add(
        self, document: Json, location: Location, uri: str, path: Path | None, api: Dialect | None = None
    ) -> Subschema:
        own = dialects.of_description(document, location)
        api = own or api
        part = Part(document, location, Resource(uri, path, api), api or self._default)
        # A file of a description may be any part of it, so only what is referred to is checked as a schema.
        root = self._index(part, is_known=not api, registers=not own)
        self._by_uri.setdefault(uri, root)
        if own:
            self.descriptions.append(root)
            named = part.get("components").get("schemas")
            for key in named.keys if own.has_identifiers else ():
                self._index(named.get(key), is_known=False)  # Any of them may have a $id.
        return root

    def _index(
        self, part: Part, *, is_known: bool, registers: bool = True, parent: Subschema | None = None
    ) -> Subschema:
        """Records a subschema and those inside it. `part` has the resource and dialect of what holds it."""
        is_object = isinstance(part.written, dict)
        subschema = self._identify(part, parent) if is_object and registers else self._read(part, parent)
        self._by_location[part.location] = subschema
        resource, dialect = subschema.resource, subschema.dialect
        resource.root = resource.root or subschema
        if is_known:
            self._check(subschema)
        for steps, written in dialect.subschemas(subschema.schema) if is_object else ():
            child = Part(written, part.location.child(*steps), resource, dialect)
            if child.location not in self._by_location:
                is_expected = is_known and steps[0] in dialect.keywords
                self._index(child, is_known=is_expected, registers=registers, parent=subschema)
        return subschema

    def _identify(self, part: Part, parent: Subschema | None) -> Subschema:
        """Applies $schema and $id, and records the names that references may use."""
        written, resource, dialect = part.written, part.resource, part.dialect
        is_root = not part.location.pointer
        may_switch = is_root or (
            dialect.has_identifiers and (not parent or "$id" in written or "id" in written)
        )
        if may_switch and isinstance(written.get("$schema"), str):
            dialect = self._dialect(written["$schema"], part.location.child("$schema"))
        names = {key: written[key] for key in _NAMING_KEYWORDS if isinstance(written.get(key), str)}
        if not dialect.has_identifiers or names.keys() <= {"$ref"}:
            names = {}
        identifier = dialect.specification.id_of(names) if names else None
        if identifier:
            uri = uris.join(resource.uri, identifier).partition("#")[0]
            resource = Resource(uri, resource.path, resource.api)
        subschema = self._read(Part(written, part.location, resource, dialect), parent)
        if identifier:
            self._claim(self._by_uri, resource.uri, subschema)
        for anchor in dialect.specification.anchors_in(names) if names else ():
            self._claim(resource.anchors, anchor.name, subschema)
        if "$dynamicAnchor" in names and "$dynamicAnchor" in dialect.keywords:
            resource.dynamic_anchors[names["$dynamicAnchor"]] = subschema
        if dialect.draft == "2019-09" and written.get("$recursiveAnchor") is True and (identifier or is_root):
            resource.dynamic_anchors[RECURSIVE] = subschema
        return subschema

    def _read(self, part: Part, parent: Subschema | None) -> Subschema:
        schema = part.written
        if (
            part.dialect.is_api
            and "properties" in part.keys
            and (reference := part.get("properties").reference)
        ):
            # A description may keep the members elsewhere, for a bundler to paste in. Each is referred to.
            members = self.look_up(part, reference, "properties", "$ref").keys
            start = reference if "#" in reference else f"{reference}#"
            schema = schema | {
                "properties": {name: {"$ref": start + quote(join_pointer(name))} for name in members}
            }
        meant, repairs = repair(schema, part.dialect)
        return Subschema(part.written, part.location, part.resource, part.dialect, meant, repairs, parent)

    def _claim(self, names: dict[str, Subschema], name: str, claimant: Subschema) -> None:
        owner = names.setdefault(name, claimant)
        if owner.written is not claimant.written and owner.written != claimant.written:
            self._rivals.setdefault((owner, name), claimant)

    def _dialect(self, uri: str, where: Location) -> Dialect:
        if uri.partition("://")[2].rstrip("#") == "json-schema.org/schema":
            return self._default
        if dialect := dialects.named(uri):
            return dialect
        bare = uri.partition("#")[0]
        path = self._mapped_file(bare)
        self._meta_schema_files += filter(None, [path])
        known = self._by_uri.get(bare)
        return dialects.of_meta_schema(known.written if known else path and read_document(path), uri, where)

    def _mapped_file(self, uri: str) -> Path | None:
        for prefix, folder in self._folders:
            if uri.startswith(prefix):
                rest = posixpath.normpath("/" + unquote(uri.removeprefix(prefix))).lstrip("/")
                if os.path.isfile(folder / rest):  # noqa: PTH113 - it also takes names that no file can have
                    return folder / rest
        return None

    def _fetch(self, uri: str, reference: str, referrer: Resource, where: Location) -> Subschema:
        if mapped := self._mapped_file(uri):
            return self.open(mapped, uri, referrer.api)
        meta_uri = dialects.META_SCHEMA_URIS.get(dialects.draft_named(uri) or "", uri)
        if meta_uri in META_SCHEMAS:
            location = Location(meta_uri, meta_uri)
            return self._by_uri.get(meta_uri) or self._add(
                META_SCHEMAS.contents(meta_uri), location, meta_uri, None
            )
        if referrer.path and (path := neighbour(referrer.path, reference, uri)):
            return self.open(path, api=referrer.api)
        path = referrer.path and path_beside(referrer.path, reference)
        remedy = f"there is no file {path}" if path else "map its URI to a folder with --ref URI=DIR"
        raise Refusal(where, f'cannot resolve "{reference}": {remedy}')


def _unwrapped(part: Part) -> Part:
    """AsyncAPI 3 may put a schema into an object that names its language."""
    language = part.get("schemaFormat").written
    if not isinstance(language, str) or part.get("schema").written is None:
        return part
    if dialect := dialects.of_schema_format(language):
        return replace(part.get("schema"), dialect=dialect)
    raise Refusal(part.location, f'"{language}" is not JSON Schema')


def _nearest_step(token: str, holder: Json) -> str:
    if not isinstance(holder, dict):
        return ""
    others = [name for name in dialects.DEFINITIONS if name in holder]
    return suggestion(others[0] if others and token in dialects.DEFINITIONS else token, holder)

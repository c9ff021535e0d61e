"""API descriptions: OpenAPI, Swagger and AsyncAPI files."""

import re

from .asyncapi import AsyncApi
from .dialects import ASYNCAPI
from .openapi import OpenApi
from .outline import Outline
from .resolve import Part, Resolver


def outline_of(description: Part, resolver: Resolver) -> Outline:
    return (AsyncApi if description.dialect is ASYNCAPI else OpenApi)(description, resolver)


def is_in_schema(part: Part) -> bool:
    """Whether a part of a description is a schema, or lies in one."""
    pattern = r"/(definitions|components/schemas)/.|/.*/(schema|payload)(/|$)"
    return re.match(pattern, part.location.pointer) is not None

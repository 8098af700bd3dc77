"""The API's reference page, drawn on the server from the OpenAPI schema, so that it needs no script and no network."""

import json
import re
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.html import escape
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

MOST_CHOICES = 10


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html", {"routes": _routes()})


@cache
def _routes() -> list[dict[str, Any]]:
    with translation.override("en"):
        schema = json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))  # type: ignore[no-untyped-call]
    shapes = schema["components"]["schemas"]
    return [
        {
            "group": operation["tags"][0],
            "method": method.upper(),
            "path": path,
            "description": _with_code(operation.get("description") or operation["summary"]),
            "query": [
                {"name": each["name"], "description": _with_code(each.get("description", ""))}
                for each in operation.get("parameters", [])
                if each["in"] == "query"
            ],
            "body": _sketch_content(operation.get("requestBody", {}), shapes),
            "answers": [
                (status, _sketch_content(answer, shapes))
                for status, answer in operation["responses"].items()
                if status.startswith("2")
            ],
        }
        for path, operations in sorted(schema["paths"].items())
        for method, operation in operations.items()
    ]


def _with_code(text: str) -> str:
    return mark_safe(re.sub("`(.+?)`", r"<code>\1</code>", escape(text)))


def _sketch_content(part: dict[str, Any], shapes: dict[str, Any]) -> str:
    content = part.get("content", {})
    if "application/json" in content:
        return _sketch(content["application/json"].get("schema", {}), shapes, "")
    return ", ".join(content)


def _sketch(shape: dict[str, Any], shapes: dict[str, Any], indent: str) -> str:
    """A shape written as a TypeScript type would be, which is shorter to read than its schema."""
    if "$ref" in shape:
        text = _sketch(shapes[shape["$ref"].rpartition("/")[2]], shapes, indent)
    elif "allOf" in shape:
        text = _sketch(shape["allOf"][0], shapes, indent)
    elif "properties" in shape:
        inner, required = indent + "  ", shape.get("required", [])
        lines = [
            f"{inner}{name}{'' if name in required else '?'}: {_sketch(field, shapes, inner)}\n"
            for name, field in shape["properties"].items()
        ]
        text = "{\n" + "".join(lines) + indent + "}"
    elif "items" in shape:
        text = f"[{_sketch(shape['items'], shapes, indent)}]"
    elif 0 < len(shape.get("enum", ())) <= MOST_CHOICES:
        text = " | ".join(map(json.dumps, shape["enum"]))
    elif "minimum" in shape and "maximum" in shape:
        text = f"{shape['minimum']}..{shape['maximum']}"
    else:
        text = shape.get("type", "any")
    return text + (" | null" if shape.get("nullable") else "")

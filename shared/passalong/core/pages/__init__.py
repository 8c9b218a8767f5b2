"""The pages of a browser sign-in, served by the team server and by `passalong login`. Every value is escaped."""

import jinja2

# There is no `form-action`: browsers would apply it to the redirects to the provider and to loopback.
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
}
_JINJA = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__, "."), autoescape=True, undefined=jinja2.StrictUndefined
)


def render(name: str, **values: object) -> str:
    """A whole page."""
    return _JINJA.get_template(f"{name}.html").render(values)

"""Put the pages together, behind the guards that every request passes."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware

from typewriter import Typewriter, TypewriterError

from . import approving, drafting, home, host, listing
from .store import Store
from .visits import visit_of

# No script but our own file, and no framing by another site. The preview brings its styles inline.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "form-action 'self'; frame-ancestors 'self'; base-uri 'none'"
)


def create_app(database: Path, writer: Typewriter | None = None) -> FastAPI:
    """`writer` brings the models and the types. The company and the lookups come from the database."""
    app = FastAPI(openapi_url=None)
    app.state.store = Store(database)
    app.state.writer = writer or Typewriter(catalogue=host.catalogue())
    listing.catch_up(app.state.store, app.state.writer)
    for pages in (home, drafting, approving):
        app.include_router(pages.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for error in (HTTPException, RequestValidationError, TypewriterError):
        app.add_exception_handler(error, explain)
    app.middleware("http")(refuse_cross_site_posts)
    # Otherwise a site could point its own name at 127.0.0.1, and be the same origin.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    return app


async def refuse_cross_site_posts(
    request: Request, call_next: Callable[[Request], Awaitable[Response]]
) -> Response:
    """A browser names the posting page's origin on every post, and no page can forge it."""
    own_origin = f"{request.url.scheme}://{request.url.netloc}"
    if request.method not in ("GET", "HEAD") and request.headers.get("origin") != own_origin:
        return PlainTextResponse(f"Refused: a post must have the Origin {own_origin}.", 403)
    response = await call_next(request)
    response.headers["Content-Security-Policy"] = POLICY
    return response


def explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status, reason = error.status_code, error.detail
    elif isinstance(error, TypewriterError):
        status, reason = 422, str(error)
    else:
        status, reason = 404, "There is no such page."
    visit = visit_of(request)
    return visit.page("error.html", status, reason=visit.say(reason))

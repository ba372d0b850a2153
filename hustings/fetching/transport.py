"""HTTP with retries, limits and redirects, and a key that goes to one address only."""

import re
import ssl
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache, cached_property
from importlib.metadata import version

import httpx
from pydantic import SecretStr
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from hustings.errors import HustingsError
from hustings.fetching.settings import FetchSettings

Form = Mapping[str, str | Sequence[str]]

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_MAX_REDIRECTS = 5
_LONGEST_WAIT_SECONDS = 60
# A reply that drips never trips a read timeout, so it must also keep up this rate.
_SLOWEST_BYTES_PER_SECOND = 10_000


class PassingFault(HustingsError):
    """Another try may succeed."""

    def __init__(self, message: str, wait_seconds: float = 0) -> None:
        super().__init__(message)
        self.wait_seconds = wait_seconds


class QuotaReached(HustingsError):
    """The server takes no more requests for now."""


class Refused(HustingsError):
    """An answer that another try would not change."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class _SlowDown(PassingFault, QuotaReached):
    """A rate limit that is worth waiting for, and counts as the quota if it lasts."""


class Transport(ExitStack):
    def __init__(self, settings: FetchSettings) -> None:
        super().__init__()
        self._settings = settings

    def retrying[T](self, attempt: Callable[[], T]) -> T:
        """Call `attempt` until it raises no PassingFault, or the tries are spent."""
        doubling = wait_exponential(multiplier=self._settings.backoff_seconds, max=_LONGEST_WAIT_SECONDS)

        def wait(state: RetryCallState) -> float:
            return max(doubling(state), getattr(state.outcome and state.outcome.exception(), "wait_seconds", 0))

        return Retrying(
            retry=retry_if_exception_type(PassingFault),
            stop=stop_after_attempt(self._settings.tries),
            wait=wait,
            reraise=True,
        )(attempt)

    @contextmanager
    def reply(
        self,
        address: str,
        form: Form | None = None,
        key: SecretStr | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Iterator[httpx.Response]:
        """A successful reply with its body unread. A request with a `form` is a POST."""
        try:
            with closing(self._follow(address, form, key, headers or {})) as response:
                if response.status_code not in (200, 206):
                    raise _failure(address, response, key)
                yield response
                return
        except httpx.TimeoutException:
            fault = f"sent nothing for {self._settings.timeout_seconds:g} seconds (fetch.timeout_seconds)"
        except (httpx.ConnectError, httpx.ProxyError) as error:
            fault = f"cannot be reached ({_quoted(str(error), key)}). Check the network, and HTTPS_PROXY"
        except httpx.HTTPError as error:
            fault = f"the reply was cut short or garbled ({_quoted(str(error), key)})"
        except httpx.InvalidURL:
            fault = "is no valid address, or redirects to one that is not"
        # Raised out here, the error holds no link to the library's own, which carries the request and its headers.
        raise PassingFault(f"{address}: {fault}.")

    def body(self, address: str, response: httpx.Response, max_bytes: int, held: int = 0) -> Iterator[bytes]:
        """The reply in pieces. `held` bytes of the same file arrived earlier."""
        too_large = HustingsError(f"{address}: is over the limit of {max_bytes:,} bytes.")
        if held + int(response.headers.get("Content-Length", 0)) > max_bytes:
            raise too_large
        start, received = time.monotonic(), 0
        for piece in response.iter_bytes():
            received += len(piece)
            if held + received > max_bytes:
                raise too_large
            yield piece
            if time.monotonic() - start > self._settings.timeout_seconds + received / _SLOWEST_BYTES_PER_SECOND:
                raise PassingFault(f"{address}: the reply came too slowly (fetch.timeout_seconds).")

    def _follow(
        self, address: str, form: Form | None, key: SecretStr | None, headers: Mapping[str, str]
    ) -> httpx.Response:
        url, signature = httpx.URL(address), _signature(address, key)
        for _ in range(_MAX_REDIRECTS + 1):
            client = self._direct if url.host in _LOOPBACK else self._proxied
            method = "GET" if form is None else "POST"
            request = client.build_request(method, url, data=form, headers={**headers, **signature})
            response = client.send(request, stream=True)
            if not response.has_redirect_location:
                return response
            response.close()
            target = url.join(response.headers["Location"])
            if key is not None and key.get_secret_value() in str(target):
                raise HustingsError(f"{address}: redirects to an address that holds the key, which is not followed.")
            if target.scheme not in ("https", url.scheme):
                raise HustingsError(f"{address}: redirects to an address that is not https, which is not followed.")
            url, signature = target, {}
            form = form if response.status_code in (307, 308) else None
        raise HustingsError(f"{address}: redirects more than {_MAX_REDIRECTS} times.")

    @cached_property
    def _direct(self) -> httpx.Client:
        """For this machine, where a key may travel unencrypted and so must pass no proxy."""
        return self._client(trust_env=False)

    @cached_property
    def _proxied(self) -> httpx.Client:
        try:
            return self._client(trust_env=True)
        except ValueError, ImportError, OSError, httpx.InvalidURL:
            # The library's message would show a proxy's password.
            raise HustingsError(
                "The proxy or certificate settings cannot be used. Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE."
            ) from None

    def _client(self, trust_env: bool) -> httpx.Client:
        agent = {"User-Agent": f"hustings/{version('hustings')}"}
        timeout, trusted = self._settings.timeout_seconds, _certificates()
        return self.enter_context(httpx.Client(timeout=timeout, headers=agent, verify=trusted, trust_env=trust_env))


@cache
def _certificates() -> ssl.SSLContext:
    """Slow to load, and the same for every client."""
    return httpx.create_ssl_context()


def _signature(address: str, key: SecretStr | None) -> dict[str, str]:
    if key is None:
        return {}
    url = httpx.URL(address)
    if url.scheme != "https" and url.host not in _LOOPBACK:
        raise HustingsError(f"{address}: would carry the key unencrypted. Use https.")
    if not re.fullmatch(r"[!-~]+", key.get_secret_value()):
        raise HustingsError("The API key holds a space, a line break or an unusual character. Copy it again.")
    return {"Authorization": f"Token {key.get_secret_value()}"}


def _failure(address: str, response: httpx.Response, key: SecretStr | None) -> HustingsError:
    status = response.status_code
    # Only a JSON error says anything: the rest are whole pages.
    found = re.search(r'"error"\s*:\s*"([^"]+)"', next(response.iter_bytes(4096), b"").decode(errors="replace"))
    said = f" ({_quoted(found[1], key)})" if found else ""
    message = f"{address}: answered HTTP {status}{said}."
    asked = response.headers.get("Retry-After", "")
    wait_seconds = int(asked) if re.fullmatch("[0-9]{1,9}", asked) else 0
    # The Manifesto Project does not document the status of its quota, so the wording counts too.
    if re.search("quota", said, re.IGNORECASE) or (status == 429 and wait_seconds > _LONGEST_WAIT_SECONDS):
        return QuotaReached(message)
    if status == 429:
        return _SlowDown(message, wait_seconds)
    if status >= 500 or status == 408:
        return PassingFault(message, min(wait_seconds, _LONGEST_WAIT_SECONDS))
    return Refused(message, status)


def _quoted(text: str, key: SecretStr | None) -> str:
    """Another program's words, fit to print."""
    text = text.replace(key.get_secret_value(), "<key>") if key else text
    return "".join(filter(str.isprintable, text))[:200]

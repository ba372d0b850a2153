"""A file of any size, streamed to disk and taken up again where it broke off."""

from pathlib import Path

from hustings.fetching.transport import PassingFault, Refused, Transport


def download(transport: Transport, address: str, draft: Path, max_bytes: int) -> None:
    """Leaves the whole file in `draft`. A part of it that is there already is not asked for again."""
    # Names the release of the file that the part belongs to, so that two releases are never joined.
    validator = draft.with_suffix(".validator")

    def attempt() -> None:
        held = draft.stat().st_size if draft.exists() and validator.exists() else 0
        # A range counts the bytes on the wire, so they must be those of the file.
        headers = {"Accept-Encoding": "identity"}
        if held:
            headers |= {"Range": f"bytes={held}-", "If-Range": validator.read_text(encoding="utf-8")}
        try:
            with transport.reply(address, headers=headers) as response:
                if response.status_code == 200:
                    held = 0
                    draft.unlink(missing_ok=True)
                    validator.unlink(missing_ok=True)
                    tags = (response.headers.get(name, "") for name in ("ETag", "Last-Modified"))
                    tag = next((tag for tag in tags if tag and tag.isascii() and not tag.startswith("W/")), None)
                    if tag and "Content-Encoding" not in response.headers:
                        validator.write_text(tag, encoding="utf-8")
                elif not response.headers.get("Content-Range", "").startswith(f"bytes {held}-"):
                    validator.unlink(missing_ok=True)
                    raise PassingFault(f"{address}: sent another part of the file than was asked for.")
                with draft.open("ab" if held else "wb") as file:
                    file.writelines(transport.body(address, response, max_bytes, held))
        except Refused as error:
            if error.status != 416 or not held:
                raise
            validator.unlink()
            attempt()

    transport.retrying(attempt)
    validator.unlink(missing_ok=True)

"""What is served beside the Streamlit pages: Data Docs, and the published reports."""

from pathlib import Path
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from hustings.monitor import datadocs
from hustings.monitor.checks import read_checks
from hustings.monitor.results import Results, stored_results
from hustings.workspace.records import read_records


def docs_address(run: str, table: str | None = None) -> str:
    return f"/data-docs/{quote(run)}" + (f"/{quote(table)}" if table else "")


def report_address(results: Results) -> str | None:
    return f"/reports/{quote(results.name)}/index.html" if (results.folder / "reports/index.html").is_file() else None


def routes(workspace: Path) -> list[Route]:
    """A part of an address only ever picks from what the workspace has, and is never joined to a path."""

    def docs(request: Request) -> Response:
        run, table = request.path_params["run"], request.path_params.get("table")
        if run not in {record.id for record in read_records(workspace)}:
            return PlainTextResponse("This workspace has no such run.", 404)
        checks = {check.name: check for check in read_checks(workspace, run)}
        if table is None:
            return HTMLResponse(datadocs.index_page(run, {docs_address(run, name): checks[name] for name in checks}))
        if table not in checks:
            return PlainTextResponse("That run checked no such table.", 404)
        return HTMLResponse(datadocs.table_page(run, checks[table], back=docs_address(run)))

    def report(request: Request) -> Response:
        files = {
            (results.name, file.name): file
            for results in stored_results(workspace)
            for file in results.folder.glob("reports/*.html")
        }
        file = files.get((request.path_params["name"], request.path_params["file"]))
        return FileResponse(file) if file else PlainTextResponse("This workspace has no such report.", 404)

    return [
        Route("/data-docs/{run}", docs),
        Route("/data-docs/{run}/{table}", docs),
        Route("/reports/{name}/{file}", report),
    ]

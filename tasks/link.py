"""Join parties to their cabinets, European groups and expert scores."""

from hustings.linking import link_sources
from hustings.params import Settings
from hustings.workspace.layout import DATA
from schemas import ingest, link
from tasks.stage import start


def run(_: Settings) -> None:
    links = link_sources(DATA, ingest.PARTIES.read(), ingest.MANIFESTOS.read(), ingest.ARRIVALS.read())
    link.PARTY_LINKS.write(links.party_links)
    link.COALITIONS.write(links.coalitions)
    link.EXPERTS.write(links.experts)
    for row in link.COVERAGE.write(links.coverage).to_dicts():
        print(f"Linked {row['parties_linked']} of {row['parties']} parties to {row['source']}.")
    for source, consequence in link.ABSENT.write_rows(links.absent.items()).rows():
        print(f"Left out: {source}. {consequence}")


if __name__ == "__main__":
    start(run)

"""Give every unit a vector."""

from hustings.encoding.encoder import Encoder
from hustings.files.write import new_vectors, write_json
from hustings.params import Settings
from schemas import files
from schemas.units import TOKENS, UNITS
from tasks.fan_out import cluster
from tasks.stage import start


def run(settings: Settings) -> None:
    units = UNITS.read()
    encoder = Encoder(settings.encode)
    vectors = new_vectors(files.VECTORS, len(units), encoder.width)
    with cluster() as on_cluster:
        encoded = encoder.encode(units["text"].to_list(), vectors, encoder.shared_cache, on_cluster)
    vectors.flush()
    tokens = TOKENS.write(units.with_columns(tokens=encoded.tokens, truncated=encoded.truncated))
    write_json(encoder.identity.model_dump(), files.ENCODER)
    print(f"Encoded {encoded.computed:,} new texts for {len(units):,} units. Cut short: {tokens['truncated'].sum():,}.")


if __name__ == "__main__":
    start(run)

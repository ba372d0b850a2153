"""What int8 costs in accuracy against the full encoder: `python -m benchmarks.rounding WORKSPACE [SENTENCES]`.

Telling 0.003 from nothing takes more sentences than there is time to give every peer in `encoding`.
"""

import sys
from pathlib import Path

from benchmarks.encoding import compare, passages
from hustings.encoding.encoder import Encoder
from hustings.saved.model import load_model
from hustings.workspace.params import load_settings


def main(workspace: Path, count: int) -> None:
    units, settings = passages(workspace, count), load_settings(workspace / "params.yaml").encode
    encoders = (Encoder(settings.model_copy(update={"precision": precision})) for precision in ("int8", "float32"))
    int8, full = (one.encode(units["text"].to_list(), cache=one.shared_cache).vectors for one in encoders)
    print(f"float32 against int8. {compare(load_model(workspace / 'outputs/model').networks, units, int8, full)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 10_000)

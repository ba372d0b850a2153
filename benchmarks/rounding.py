"""What int8 and merged tokens cost in accuracy: `python -m benchmarks.rounding WORKSPACE [SENTENCES]`.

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
    changes = {"precision": "int8"}, {"precision": "float32", "merge_tokens": False}
    encoders = (Encoder(settings.model_copy(update=change)) for change in changes)
    ours, full = (one.encode(units["text"].to_list(), cache=one.shared_cache).vectors for one in encoders)
    print(f"The full encoder. {compare(load_model(workspace / 'outputs/model').networks, units, ours, full)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 10_000)

# The stage graph. Each stage depends on the code that it imports, so an edit or an upgrade makes just those stale.
# `exec` leaves no shell between DVC and a stage, which can then see when its run is killed.
# Vectors are large and come back from the encoder's own cache, so DVC keeps no copy of them.
# What holds licensed text is pushed to the remote `private` alone, whichever remote is the default.
stages:
  ingest:
    cmd: exec python -m tasks.ingest
    params: [corpus, period.test_end]
    deps: [
      data,
      hustings/documents, hustings/files, hustings/scheme, hustings/sources, hustings/splitting, hustings/text,
      schemas/columns.py, schemas/contract.py, schemas/expectations.py, schemas/files.py, schemas/ingest.py,
      tasks/ingest.py,
    ]
    outs: [{work/ingest: {remote: private}}]

  link:
    cmd: exec python -m tasks.link
    deps: [
      data, work/ingest/manifestos.parquet, work/ingest/arrivals.parquet, work/ingest/parties.parquet,
      hustings/files, hustings/linking, hustings/scheme, hustings/sources,
      schemas/columns.py, schemas/contract.py, schemas/expectations.py, schemas/ingest.py, schemas/link.py,
      tasks/link.py,
    ]
    outs: [work/link]

  boundaries:
    cmd: exec python -m tasks.boundaries
    params: [period.test_start, boundaries]
    deps: [
      work/ingest/hand_units.parquet,
      hustings/files, hustings/scheme, hustings/text,
      schemas/columns.py, schemas/contract.py, schemas/expectations.py, schemas/files.py, schemas/ingest.py,
      tasks/boundaries.py,
    ]
    outs: [work/boundaries]

  segment:
    cmd: exec python -m tasks.segment
    deps: [
      work/ingest/manifestos.parquet, work/ingest/hand_units.parquet, work/ingest/texts.parquet, work/boundaries,
      hustings/files, hustings/scheme, hustings/text,
      schemas/columns.py, schemas/contract.py, schemas/expectations.py, schemas/files.py, schemas/ingest.py,
      schemas/units.py, tasks/segment.py,
    ]
    outs: [{work/segment: {remote: private}}]

  encode:
    cmd: exec python -m tasks.encode
    params: [encode]
    deps: [
      work/segment,
      hustings/encoding, hustings/files, hustings/scheme, hustings/settings.py, hustings/text,
      schemas/columns.py, schemas/contract.py, schemas/expectations.py, schemas/files.py, schemas/units.py,
      tasks/encode.py,
    ]
    outs: [{work/encode: {cache: false}}]

  split:
    cmd: exec python -m tasks.split
    params: [period, split]
    deps: [
      work/ingest/manifestos.parquet, work/segment, work/encode,
      hustings/files, hustings/scheme, hustings/settings.py, hustings/splitting,
      schemas/columns.py, schemas/contract.py, schemas/expectations.py, schemas/files.py, schemas/ingest.py,
      schemas/units.py, tasks/split.py,
    ]
    outs: [work/split, {work/training: {cache: false}}]

  align:
    cmd: exec python -m tasks.align
    params: [align]
    deps: [
      work/training/units.parquet, work/ingest/dictionaries.parquet, work/ingest/vector_files.parquet,
      hustings/alignment, hustings/files, hustings/scheme, hustings/settings.py,
      schemas/align.py, schemas/columns.py, schemas/contract.py, schemas/expectations.py, schemas/files.py,
      schemas/ingest.py, schemas/units.py, tasks/align.py,
    ]
    outs: [work/align]

  baseline:
    cmd: exec python -m tasks.baseline
    params: [period, baseline]
    deps: [
      work/ingest/hand_units.parquet, work/training/manifestos.parquet, work/align,
      hustings/alignment, hustings/files, hustings/model, hustings/scheme, hustings/settings.py, hustings/text,
      schemas/align.py, schemas/columns.py, schemas/contract.py, schemas/expectations.py, schemas/files.py,
      schemas/ingest.py, schemas/predict.py, schemas/units.py, tasks/baseline.py,
    ]
    outs: [work/baseline]

  train:
    cmd: exec python -m tasks.train
    params: [unit_encoder, train]
    deps: [
      work/training, work/encode/encoder.json, work/align,
      hustings/alignment, hustings/encoding, hustings/files, hustings/model, hustings/scheme, hustings/settings.py,
      hustings/text,
      schemas/align.py, schemas/columns.py, schemas/contract.py, schemas/expectations.py, schemas/files.py,
      schemas/units.py, tasks/reading.py, tasks/train.py,
    ]
    outs: [work/train]

  predict:
    cmd: exec python -m tasks.predict
    params: [predict]
    deps: [
      work/ingest/manifestos.parquet, work/segment, work/encode, work/split, work/train,
      hustings/alignment, hustings/encoding, hustings/files, hustings/model, hustings/scheme, hustings/settings.py,
      hustings/text,
      schemas/columns.py, schemas/contract.py, schemas/expectations.py, schemas/files.py, schemas/ingest.py,
      schemas/predict.py, schemas/units.py, tasks/predict.py,
    ]
    outs: [{work/predict: {remote: private}}]

  scale:
    cmd: exec python -m tasks.scale
    params: [period.test_start, scale]
    deps: [
      work/ingest/manifestos.parquet, work/ingest/origin.json, work/link/experts.parquet, work/boundaries, work/segment,
      work/encode/encoder.json, work/split, work/training/vectors.npy, work/train, work/predict,
      hustings/alignment, hustings/encoding, hustings/files, hustings/model, hustings/saved, hustings/scaling,
      hustings/scheme, hustings/settings.py, hustings/text,
      schemas/columns.py, schemas/contract.py, schemas/expectations.py, schemas/files.py, schemas/ingest.py,
      schemas/link.py, schemas/predict.py, schemas/scale.py, schemas/units.py, tasks/scale.py,
    ]
    outs: [{work/scale: {remote: private}}]

  calibrate:
    cmd: exec python -m tasks.calibrate
    params: [period.test_start, calibrate]
    deps: [
      work/ingest/dataset.parquet, work/link/coalitions.parquet, work/scale/placed.parquet,
      hustings/calibration, hustings/files, hustings/scaling, hustings/scheme, hustings/settings.py,
      schemas/calibrate.py, schemas/columns.py, schemas/contract.py, schemas/expectations.py, schemas/files.py,
      schemas/ingest.py, schemas/link.py, schemas/predict.py, schemas/scale.py, tasks/calibrate.py,
    ]
    outs: [{work/calibrate: {remote: private}}]

  evaluate:
    cmd: exec python -m tasks.evaluate
    params: [period, evaluate]
    deps: [
      work/ingest/dataset.parquet, work/ingest/origin.json, work/link/experts.parquet, work/boundaries, work/baseline,
      work/predict, work/scale/whitening.npy, work/calibrate,
      hustings/evaluation, hustings/files, hustings/scaling, hustings/scheme, hustings/settings.py, hustings/splitting,
      hustings/text,
      schemas/calibrate.py, schemas/columns.py, schemas/contract.py, schemas/evaluate.py, schemas/expectations.py,
      schemas/files.py, schemas/ingest.py, schemas/link.py, schemas/predict.py, schemas/scale.py, tasks/evaluate.py,
    ]
    outs: [work/evaluate/figures.parquet, work/evaluate/codes.parquet]
    metrics: [work/evaluate/metrics.json]
    plots:
      - work/plots/rile.csv: {template: scatter, x: rile_hand, y: rile_calibrated, remote: private}
      - work/plots/codes.csv: {template: bar_horizontal, x: f1, y: code}

  refit:
    cmd: exec python -m tasks.refit
    params: [unit_encoder, train, release]
    deps: [
      work/ingest/manifestos.parquet, work/segment, work/encode, work/align,
      hustings/alignment, hustings/encoding, hustings/files, hustings/model, hustings/saved,
      hustings/scaling, hustings/scheme, hustings/settings.py, hustings/text,
      schemas/align.py, schemas/calibrate.py, schemas/columns.py, schemas/contract.py, schemas/expectations.py,
      schemas/files.py, schemas/ingest.py, schemas/predict.py, schemas/scale.py, schemas/score.py, schemas/units.py,
      tasks/reading.py, tasks/refit.py,
    ]
    outs: [work/refit]

  score:
    cmd: exec python -m tasks.score
    params: [period, split.near_duplicate]
    deps: [
      work/ingest, work/link/coalitions.parquet, work/predict/sentences.parquet, work/scale/model, work/calibrate,
      work/evaluate/figures.parquet, work/refit,
      hustings/alignment, hustings/analysis, hustings/calibration, hustings/encoding, hustings/files, hustings/model,
      hustings/saved, hustings/scaling, hustings/scheme, hustings/settings.py, hustings/splitting, hustings/text,
      schemas/calibrate.py, schemas/columns.py, schemas/contract.py, schemas/evaluate.py, schemas/expectations.py,
      schemas/files.py, schemas/ingest.py, schemas/link.py, schemas/predict.py, schemas/scale.py, schemas/score.py,
      schemas/units.py, tasks/score.py,
    ]
    outs: [{work/score: {remote: private}}]

  headlines_ingest:
    cmd: exec python -m tasks.headlines_ingest
    deps: [
      data,
      hustings/files, hustings/headlines, hustings/scheme, hustings/sources, hustings/text,
      schemas/columns.py, schemas/contract.py, schemas/expectations.py, schemas/headlines.py, tasks/headlines_ingest.py,
    ]
    outs: [{work/headlines/ingest: {remote: private}}]

  headlines_train:
    cmd: exec python -m tasks.headlines_train
    params: [headlines]
    deps: [
      work/headlines/ingest/labelled.parquet, work/headlines/ingest/origin.json,
      hustings/encoding, hustings/files, hustings/headlines, hustings/model/threads.py, hustings/scheme,
      hustings/settings.py, hustings/text,
      schemas/columns.py, schemas/contract.py, schemas/expectations.py, schemas/headlines.py, tasks/headlines_train.py,
    ]
    outs: [{work/headlines/train: {remote: private}}]

  headlines_score:
    cmd: exec python -m tasks.headlines_score
    deps: [
      work/headlines/ingest/unlabelled.parquet, work/headlines/ingest/aliases.parquet,
      work/headlines/ingest/origin.json, work/headlines/train, hustings/weights/headlines,
      hustings/encoding, hustings/files, hustings/headlines, hustings/scheme, hustings/settings.py, hustings/text,
      schemas/columns.py, schemas/contract.py, schemas/expectations.py, schemas/headlines.py, tasks/headlines_score.py,
    ]
    outs: [{work/headlines/score: {remote: private}}]

  report:
    cmd: exec python -m tasks.report
    params: [period]
    deps: [
      work/ingest, work/link, work/encode/tokens.parquet, work/encode/encoder.json, work/align/alignment.parquet,
      work/calibrate, work/evaluate/figures.parquet, work/evaluate/codes.parquet,
      work/score/positions.parquet, work/score/tokens.parquet,
      work/headlines/ingest/skipped.parquet, work/headlines/ingest/agreement.parquet,
      work/headlines/train/figures.parquet, work/headlines/score,
      hustings/evaluation, hustings/files, hustings/headlines/labels.py, hustings/reporting, hustings/scaling,
      hustings/scheme, hustings/settings.py,
      schemas/align.py, schemas/calibrate.py, schemas/columns.py, schemas/contract.py, schemas/evaluate.py,
      schemas/expectations.py, schemas/files.py, schemas/headlines.py, schemas/ingest.py, schemas/link.py,
      schemas/predict.py, schemas/scale.py, schemas/score.py, schemas/units.py, tasks/report.py,
    ]
    outs: [{work/report: {remote: private}}]

  publish:
    cmd: exec python -m tasks.publish
    params: [gate]
    deps: [
      work/ingest/parties.parquet, work/ingest/skipped.parquet, work/link/coalitions.parquet, work/scale/model,
      work/calibrate, work/evaluate/codes.parquet, work/evaluate/metrics.json, work/refit/checks.parquet, work/score,
      work/headlines/ingest/skipped.parquet, work/headlines/train, work/headlines/score, work/report,
      hustings/evaluation, hustings/files, hustings/headlines/labels.py, hustings/saved, hustings/scaling,
      hustings/scheme, hustings/settings.py,
      schemas/calibrate.py, schemas/columns.py, schemas/contract.py, schemas/evaluate.py, schemas/expectations.py,
      schemas/files.py, schemas/headlines.py, schemas/ingest.py, schemas/link.py, schemas/predict.py, schemas/scale.py,
      schemas/score.py, schemas/units.py, tasks/publish.py,
    ]

# Every setting that can change a result. Edit it here, or with `hustings run --set train.epochs=8`.

period:
  test_start: "2016-01-01"  # earlier elections are the training period
  test_end: "2022-12-31"  # later ones are scored as `new` and never evaluated

boundaries:
  regularisation: 10.0  # of the model that splits inside sentences

encode:
  # A folder or a Hub name. `hustings run` adds the @revision that it finds.
  model: sentence-transformers/paraphrase-multilingual-mpnet-base-v2@4328cf26390c98c5e3c738b4460a05b95f4911f5
  precision: auto  # int8 on a CPU and float16 on a GPU; or name one of those, or float32
  max_tokens: 256  # longer units are cut short, and counted

split:
  folds: 4
  near_duplicate: 0.5  # the share of its units that a manifesto has in common with one that it "nearly repeats"
  seed: 0

align:
  dimensions: 100  # of vectors trained on the corpus; fastText files bring their own
  training_words: 5000000  # each language's text is read until this many words have been seen, 3 to 50 times
  min_count: 3
  max_words: 200000  # for each language
  seed: 0

train:
  alpha: 0.3  # Eq. 2: sentences against documents
  beta: 0.1  # Eq. 4: polarity
  gamma: 0.7  # Eq. 4: the structured loss
  projection: 512
  context: 128  # the bi-LSTM over units, each way; 0 reads each unit alone
  top: 256  # a layer over both; 0 for none
  dropout: 0.3
  window: 32  # neighbouring units in one training sequence
  epochs: 16
  min_steps: 100  # so that a small corpus is learned too
  learning_rate: 0.002
  weight_decay: 0.3
  rare_boost: 0.1  # probabilities are divided by each code's frequency to this power
  seed: 0

# The paper's averaged-embedding baseline (AE-NN): the same code, on sentence codes alone and without context.
baseline:
  alpha: 1.0
  beta: 0.0
  gamma: 0.0
  projection: 512
  context: 0
  top: 0
  dropout: 0.1
  window: 8
  epochs: 6
  min_steps: 100
  learning_rate: 0.003
  weight_decay: 0.1
  rare_boost: 0.0
  seed: 0

predict:
  average_folds: true  # after the training period, average the fold networks with the full one

calibrate:
  families: [national, national_transitive, european, european_transitive, similarity, ratio, temporal]
  weights: {}  # fix a family's weight, as in {temporal: 0.3}; the others are learned. The prior's is 1
  recent_years: 4.0  # how old a manifesto of another party may be
  previous_years: 10.0  # how old the party's own previous manifesto may be
  neighbours: 5  # the most European partners, and the most similar manifestos, that pull on one manifesto
  slack: 10.0  # RILE points of difference that the weakest link ignores
  reach: 20.0  # RILE points of difference at which a link pulls hardest; at twice this it does not pull

evaluate:
  bootstrap: 1000
  seed: 0

release:
  networks: 4  # how many `hustings release` trains and averages

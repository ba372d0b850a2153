# Every setting that can change a result. Edit it here, or with `hustings run --set train.epochs=8`.

# What `hustings fetch` downloads: nothing, until you select something. See docs/fetch.md.
fetch:
  countries: []  # as the main dataset names them, such as [Sweden, Spain], or [all]
  languages: []  # as the corpus names them, such as [swedish, catalan]; empty takes every language
  since: null  # the first and the last election day to take, such as "1990-01-01"
  until: null
  also: []  # manifestos to take whatever the above, in quotes: ["11320_202209"]
  skip: []  # manifestos to leave out
  dataset_version: latest  # or pin one, such as MPDS2024a
  corpus_version: latest  # or pin one, such as 2024-1
  trust_checksums: true  # false asks for every text again in each new corpus version
  sources: []  # any of parlgov, partyfacts and ches
  dictionaries: []  # language codes, such as [de, es]
  vectors: []  # fastText, such as [en, de]; each is up to 7 GB
  timeout_seconds: 300
  tries: 4
  backoff_seconds: 2  # the wait before the second try, which then doubles
  max_vectors_gb: 10
  addresses:
    manifesto_project: https://manifesto-project.wzb.eu/api/v1/
    parlgov_cabinets: https://www.parlgov.org/data/parlgov-development_csv-utf-8/view_cabinet.csv
    parlgov_parties: https://www.parlgov.org/data/parlgov-development_csv-utf-8/view_party.csv
    partyfacts_parties: https://partyfacts.herokuapp.com/download/external-parties-csv/
    partyfacts_ches: https://raw.githubusercontent.com/hdigital/partyfactsdata/764de8978f84ba41a1c88752d6a00b9a4d05f599/import/ches/ches.csv
    ches:  # each file keeps its name, which gives the year of a single wave
      - https://github.com/chesdata/chesdata.github.io/releases/download/ches-trend/1999-2024_CHES_dataset_meansV2.csv
      - https://github.com/chesdata/chesdata.github.io/releases/download/ches-europe/CHES_2024_final_v2.csv
    dictionary_train: "https://dl.fbaipublicfiles.com/arrival/dictionaries/en-{language}.0-5000.txt"
    dictionary_test: "https://dl.fbaipublicfiles.com/arrival/dictionaries/en-{language}.5000-6500.txt"
    vectors: "https://dl.fbaipublicfiles.com/fasttext/vectors-wiki/wiki.{language}.vec"

corpus:
  countries: []  # read only these countries' manifestos; empty reads all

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
  merge_tokens: auto  # in the upper layers, for speed: true, false, or auto for the default encoder alone

split:
  folds: 4
  near_duplicate: 0.5  # the share of its units that a manifesto has in common with one that it "nearly repeats"
  seed: 0

align:
  dimensions: 100  # of vectors trained on the corpus; fastText files bring their own
  training_words: 5000000  # of each language; from a longer corpus, units are taken at even steps
  min_count: 3
  max_words: 200000  # for each language
  seed: 0

unit_encoder:
  # frozen: the encoder's vectors as they are. tuned: each network also tunes the encoder, which takes a GPU.
  # words: the paper's bi-LSTM over aligned word vectors.
  kind: frozen
  depth: null  # tuned: how many of the encoder's layers are kept; null keeps all
  layers: 4  # tuned: how many of those change, from the top
  rank: 16  # tuned: of that change
  tuned_learning_rate: 0.0003
  tuned_epochs: 5  # in place of train.epochs
  hidden: 64  # words: the bi-LSTM, each way
  words_learning_rate: 0.02  # words: of the word vectors; 0 freezes them

train:
  alpha: 0.3  # Eq. 2: sentences against documents
  beta: 0.1  # Eq. 4: polarity
  gamma: 0.7  # Eq. 4: the structured loss
  projection: 512  # 0 for none, which also leaves out the surface cues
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

scale:
  rile_from: sentences  # the mean over sentences; or `document`, the paper's document layer

calibrate:
  rules: hustings  # or `literal`: Table 1 as printed, solved jointly, with weights of 1 unless fixed below
  families: [national, national_transitive, european, european_transitive, similarity, ratio, temporal]
  weights: {}  # fix the weight of one of those, as in {temporal: 0.3}; the others are learned. The prior's is 1
  # These five are for `rules: hustings` alone.
  recent_years: 4.0  # how old a manifesto of another party may be
  previous_years: 10.0  # how old the party's own previous manifesto may be
  neighbours: 5  # the most European partners, and the most similar manifestos, that pull on one manifesto
  slack: 10.0  # RILE points of difference that the weakest link ignores
  reach: 20.0  # RILE points of difference at which a link pulls hardest; at twice this it does not pull

evaluate:
  bootstrap: 1000
  seed: 0

# Sentiment toward targets in headlines. See docs/headlines.md.
headlines:
  encoder: sentence-transformers/paraphrase-multilingual-mpnet-base-v2@4328cf26390c98c5e3c738b4460a05b95f4911f5
  max_tokens: 96  # a longer headline is cut to what lies around the target
  views: [masked]  # any of unaware, aware, marked and masked. Each is a network, and they are averaged
  stand_ins: [Juan, Pedro]  # masked: the names that replace the target, and the other targets
  layers: 9  # how many of the encoder's layers are used
  frozen_layers: 4  # how many of those stay as they are
  rank: 16  # of the change to the others; 0 tunes every weight
  pooling: target  # the mean at the target and over the headline; or `first`, the opening token
  dropout: 0.0
  epochs: 2
  batch_size: 16
  learning_rate: 0.001
  soft_labels: true  # learn the annotators' shares of votes, where their sheets are there
  precision: auto  # bfloat16 where the hardware has it, otherwise float32; or name one
  validation: 0.16  # shares of the headlines
  test: 0.2
  seed: 0

release:
  networks: 2  # how many the release model averages; a tuned one has 1

# How far a run may fall behind the published one, on the manifestos that both have, and still be published.
gate:
  accuracy: 0.02
  rile_error: 2.0  # mean error, in RILE points
  lost_units: 0.5  # the share that may go: of one manifesto's units, of all hand codes, and of the manifestos
  headlines: 0.05  # accuracy, on the test headlines that both have

schedule:
  cron: "0 6 * * *"  # of `hustings serve`
  timezone: UTC
  port: 4200  # of the Prefect server that it starts, on loopback

workers:
  processes: null  # for training and experiments; null is one a core, or 1 for tuned networks
  ray: null  # `local` starts a Ray cluster on this machine; or give a cluster's address

# What `hustings run --preset paper` and `hustings experiment` take for the paper's set-up.
paper:
  countries: [Austria, Denmark, Finland, France, Germany, Ireland, Italy, Netherlands, Portugal, Spain, Sweden, United Kingdom]
  period:
    test_start: "2008-09-01"
    test_end: "2015-12-31"
  train:
    alpha: 0.3
    beta: 0.1
    gamma: 0.7
    projection: 0
    context: 64
    top: 0
    dropout: 0.2
    window: 16
    epochs: 3
    min_steps: 100
    learning_rate: 0.01
    weight_decay: 0.05
    rare_boost: 0.0
    seed: 0

# The smaller network on which `hustings experiment` draws the paper's figures.
sweep:
  units: transformer  # the encoder's vectors; or the `average` of word vectors; or the paper's word `lstm`
  projection: 128
  context: 32
  epochs: 3
  min_steps: 300

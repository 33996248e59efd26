recipe: default.v1
assistant_id: rasa-ctxres-demo
language: zh

pipeline:
  - name: rasa_ctxres.ContextResolver
  - name: JiebaTokenizer
  - name: RegexEntityExtractor
    use_word_boundaries: false
  - name: CountVectorsFeaturizer
    analyzer: char
    min_ngram: 1
    max_ngram: 2
  - name: DIETClassifier
    epochs: 60
    learning_rate: 0.005
    number_of_transformer_layers: 0
    entity_recognition: false
    constrain_similarities: true
    random_seed: 1
  - name: FallbackClassifier
    threshold: 0.3
    ambiguity_threshold: 0.02

policies:
  - name: RulePolicy

recipe: default.v1
assistant_id: rasa-ctxres-demo-en
language: en

pipeline:
  - name: rasa_ctxres.ContextResolver
  - name: WhitespaceTokenizer
  - name: RegexEntityExtractor
  - name: CountVectorsFeaturizer
    max_ngram: 2
  - name: LogisticRegressionClassifier

policies:
  - name: RulePolicy

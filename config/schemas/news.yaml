about: News articles
from: [title, content]
fields:
  - name: topic
    type: choice
    ask: What the article is mainly about
    of: [politics, business, technology, society, health, education, sports, culture, environment, other]
  - name: sentiment
    type: choice
    ask: Whether the news is good or bad for its main subject
    of: [positive, neutral, negative]
  - name: organisations
    type: quote
    many: true
    ask: Each company, institution or public body that it names, once, by its fullest name

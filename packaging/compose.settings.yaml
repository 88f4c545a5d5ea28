# Winnow's settings under compose.yaml. docs/reference.md lists every key.
database: mysql://winnow:${DB_PASSWORD}@database:3306/winnow

http:
  public_url: http://127.0.0.1:8470

ai:
  # To use a model, remove this line and uncomment the others.
  engine: builtin
  # endpoints:
  #   - provider: deepseek
  #     model: deepseek-flash
  #     api_key: ${MODEL_API_KEY}

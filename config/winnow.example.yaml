# Copy this to winnow.yaml, and uncomment what you need. docs/reference.md lists every key.

database: sqlite://winnow.db
# database: mysql://winnow:${DB_PASSWORD}@127.0.0.1:3306/jobs
# database: postgresql://winnow:${DB_PASSWORD}@127.0.0.1:5432/jobs

# With no endpoint, `winnow clean` uses the built-in extractor, and `winnow run` leaves postings waiting
# unless you choose it here.
ai:
  # engine: builtin
  # endpoints:
  #   - name: main
  #     provider: deepseek   # openai azure deepseek dashscope ark glm kimi vllm llamacpp ollama
  #     model: deepseek-flash
  #     api_key: ${DEEPSEEK_API_KEY}
  #     prices: {input: 2, cached_input: 0.04, output: 8}   # For a million tokens, from your provider's list.
  # company_profiles: false   # Companies are made and linked, but no model describes them.
  # currency: CNY
  # daily_budget: {money: 50}

http:
  # listen: 127.0.0.1:8470

postings:
  # strict_salary: true      # Only 10-20K, 20K or 面议 in bg_job.salary.
  # duplicates: keep         # Each row is a job, even if it repeats a vacancy.
  # unlist_after_days: 30    # A job is unlisted when no crawl has seen it for that long.

# cluster:
#   listen: 10.0.0.1:8471
#   certificates: certs   # As written by `winnow cluster init`.

# kafka:
#   brokers: [127.0.0.1:9092]
#   topics:
#     - {name: crawled-news, type: news}

# redis:
#   url: redis://:${REDIS_PASSWORD}@127.0.0.1:6379/0

# notify:
#   channels:
#     - {name: ops, kind: dingtalk, url: "${OPS_BOT_URL}", secret: "${OPS_BOT_SECRET}"}

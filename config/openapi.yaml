openapi: 3.1.0
info:
  title: Winnow
  version: "1"
  description: |
    Each operation's `x-role` is the least role that may call it: anyone, crawler, collector, operator, admin.
    Programs send `Authorization: Bearer TOKEN`. Browsers log in, and send `X-Requested-With: winnow` with
    every request but GET, the login included.

    64-bit ids are strings. Times that end in `_ms` count milliseconds since 1970. A paged list runs from the
    newest row down: pass its `next` as `cursor` until `next` is null. An unknown parameter or key is refused.
security: [{token: []}, {session: []}]

paths:
  /healthz:
    get:
      tags: [service]
      summary: Whether the process is alive
      x-role: anyone
      security: []
      responses:
        "200": {description: It is., content: {application/json: {schema: {type: object, required: [status], properties: {status: {const: ok}}}}}}
        default: &error {$ref: "#/components/responses/Error"}
  /api/v1/openapi.json:
    get:
      tags: [service]
      summary: This description
      x-role: crawler
      responses:
        "200": {description: The description., content: {application/json: {schema: {type: object}}}}
        default: *error

  /api/v1/setup:
    get:
      tags: [sessions]
      summary: Whether the first admin is still to be made
      x-role: anyone
      security: []
      responses:
        "200": {description: The answer., content: {application/json: {schema: {type: object, required: [needed], properties: {needed: {type: boolean}}}}}}
        default: *error
    post:
      tags: [sessions]
      summary: Make the first admin, and log in
      description: "`secret` comes from the link that `winnow run` prints: `/#/setup?secret=…`."
      x-role: anyone
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [secret, name, password]
              properties: {secret: &text {type: string}, name: *text, password: &password {type: string, minLength: 10}}
      responses:
        "200": &caller {description: The caller., content: {application/json: {schema: {$ref: "#/components/schemas/Caller"}}}}
        default: *error
  /api/v1/session:
    get:
      tags: [sessions]
      summary: Who is calling
      x-role: crawler
      responses: {"200": *caller, default: *error}
    post:
      tags: [sessions]
      summary: Log in
      description: Sets the session cookie. Repeated failures are answered with 429 and `Retry-After`.
      x-role: anyone
      security: []
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [name, password], properties: {name: *text, password: *text}}}}
      responses: {"200": *caller, default: *error}
    delete:
      tags: [sessions]
      summary: Log out
      x-role: collector
      responses: &done {"204": {description: Done.}, default: *error}
  /api/v1/session/password:
    put:
      tags: [sessions]
      summary: Change one's own password
      description: Ends the person's sessions, and sets the cookie of a new one.
      x-role: collector
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object, required: [current_password, password], properties: {current_password: *text, password: *password}}
      responses: {"200": *caller, default: *error}

  /api/v1/people:
    get:
      tags: [people]
      summary: Everyone, by name
      x-role: operator
      responses:
        "200": {description: The people., content: {application/json: {schema: {type: object, required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Person"}}}}}}}
        default: *error
    post:
      tags: [people]
      summary: Add a person
      description: "`name` and `role` are required. Someone without a password is only notified."
      x-role: admin
      requestBody: &person_change {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/PersonChange"}}}}
      responses:
        "201": &person {description: The person., content: {application/json: {schema: {$ref: "#/components/schemas/Person"}}}}
        default: *error
  /api/v1/people/{name}:
    parameters: [&name {name: name, in: path, required: true, schema: *text}]
    get:
      tags: [people]
      summary: One person
      x-role: operator
      responses: {"200": *person, default: *error}
    patch:
      tags: [people]
      summary: Change a person
      description: Keys that are left out stay as they are. Answers 409 for a stale `version`, and for the last admin.
      x-role: admin
      requestBody: *person_change
      responses: {"200": *person, default: *error}
    delete:
      tags: [people]
      summary: Remove a person, with their sessions and tokens
      description: Their crawlers' tokens go on working. Answers 409 for the last admin.
      x-role: admin
      parameters: [&version {name: version, in: query, schema: {type: integer}, description: Answers 409 unless this is still its version.}]
      responses: *done
  /api/v1/tokens:
    get:
      tags: [people]
      summary: The tokens, without their secrets
      x-role: admin
      parameters: &paging [&cursor {$ref: "#/components/parameters/cursor"}, &limit {$ref: "#/components/parameters/limit"}]
      responses:
        "200": {description: A page., content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/Token"}}, next: &text_or_null {type: [string, "null"]}}}}}}
        default: *error
    post:
      tags: [people]
      summary: Make a token
      x-role: admin
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [role]
              properties:
                role: &role {enum: [crawler, collector, operator, admin]}
                name: {type: string, description: The collector_id of what a crawler or collector sends.}
                owner: {type: string, description: "A person, and the owner_id of what is sent."}
                source: *text
                days: {type: integer, description: Until it expires. Never if left out.}
      responses:
        "201": {description: The token. Its secret is under `token` this once., content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/Token"}, {required: [token]}]}}}}
        default: *error
  /api/v1/tokens/{id}:
    parameters: [&id {name: id, in: path, required: true, schema: *text}]
    delete:
      tags: [people]
      summary: Revoke a token
      x-role: admin
      responses: *done
  /api/v1/audit:
    get:
      tags: [people]
      summary: Who changed what
      x-role: admin
      parameters:
        - {name: kind, in: query, schema: {enum: [type, rule, source, push_interface, rule_base, person, token, anomaly, duplicate, record, posting, job, company, actor, stage]}}
        - {name: name, in: query, schema: *text}
        - {name: who, in: query, schema: *text}
        - *cursor
        - *limit
      responses: &audit
        "200": {description: A page., content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/AuditEntry"}}, next: *text_or_null}}}}}
        default: *error

  /api/v1/rule-base:
    get:
      tags: [rule base]
      summary: The whole rule base
      x-role: operator
      responses: &rule_base
        "200": {description: The rule base., content: &whole {application/json: {schema: {$ref: "#/components/schemas/RuleBase"}}}}
        default: *error
    put:
      tags: [rule base]
      summary: Replace the whole rule base
      description: Also the way to reorder rules, or to set the time zone. `version` is required.
      x-role: admin
      requestBody: {required: true, content: *whole}
      responses: *rule_base
  /api/v1/rule-base/history:
    get:
      tags: [rule base]
      summary: The changes to all entries of one kind, deleted ones included
      description: A deleted entry's `before` has its `position`. Add it again with that, and it is back in its place.
      x-role: operator
      parameters: [{name: kind, in: query, required: true, schema: {enum: [type, rule, source, push_interface]}}, *cursor, *limit]
      responses: *audit
  /api/v1/time-zone:
    get:
      tags: [rule base]
      summary: The time zone of records, alerts and the console
      x-role: collector
      responses:
        "200": {description: The zone., content: {application/json: {schema: {type: object, required: [name, offset_minutes], properties: {name: *text, offset_minutes: {type: integer, description: Ahead of UTC just now.}}}}}}
        default: *error
  /api/v1/checks:
    get:
      tags: [rule base]
      summary: What a rule can check
      x-role: collector
      responses:
        "200": {description: The checks., content: {application/json: {schema: {type: object, required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Check"}}}}}}}
        default: *error
  /api/v1/rule-tree:
    get:
      tags: [rule base]
      summary: The data types and their fields, with the ids of the rules at each
      x-role: collector
      responses:
        "200":
          description: The tree.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      required: [name, label, rules, fields]
                      properties:
                        name: *text
                        label: *text
                        rules: &texts {type: array, items: *text}
                        fields: {type: array, items: {type: object, required: [name, rules], properties: {name: *text, rules: *texts}}}
        default: *error
  /api/v1/trials:
    post:
      tags: [rule base]
      summary: Try a draft rule, and save nothing
      description: |
        The draft replaces the rule with its id, or is added last; without one the saved rules are tried.
        With `text`, that is the value of `field`, and a draft runs alone. With `record`, all rules judge it.
        With neither, they judge the `count` latest records of `type`, or without it of every type that the draft
        looks at. The first 50 are given on which the draft finds something or changes the result.
        Duplicates are not looked for.
      x-role: operator
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                type: *text
                rule: {$ref: "#/components/schemas/Rule"}
                field: *text
                text: *text
                record: &object {type: object}
                count: {type: integer, default: 200, maximum: 2000}
      responses:
        "200":
          description: What would happen.
          content:
            application/json:
              schema:
                type: object
                required: [tried, matched, items]
                properties:
                  tried: &integer {type: integer}
                  matched: *integer
                  items:
                    type: array
                    items:
                      allOf:
                        - {$ref: "#/components/schemas/Judgement"}
                        - properties: {id: *text, verdict_before: {type: string, description: Under the saved rules.}}
        default: *error

  /api/v1/types:
    get:
      tags: [rule base]
      summary: The data types, in order
      x-role: collector
      parameters:
        - &q {name: q, in: query, schema: *text, description: Text to look for.}
      responses:
        "200": {description: The data types., content: {application/json: {schema: {type: object, required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/DataType"}}}}}}}
        default: *error
    post:
      tags: [rule base]
      summary: Add a data type
      x-role: operator
      requestBody: &types_body {required: true, content: &types {application/json: {schema: {$ref: "#/components/schemas/DataType"}}}}
      responses: {"201": &types_reply {description: The data type., content: *types}, default: *error}
  /api/v1/types/{name}:
    parameters: [*name]
    get:
      tags: [rule base]
      summary: One data type
      x-role: collector
      responses: {"200": *types_reply, default: *error}
    put:
      tags: [rule base]
      summary: Replace a data type
      description: &replacing Needs the `version` that was read. Another name renames it, and what refers to it follows. Answers 409 if that is stale, and 422 if the rule base would not compile.
      x-role: operator
      requestBody: *types_body
      responses: {"200": *types_reply, default: *error}
    delete:
      tags: [rule base]
      summary: Delete a data type
      description: &depended Answers 409, with counts, while waiting records, pushes, open anomalies or tokens depend on it.
      x-role: operator
      parameters: [*version]
      responses: *done
  /api/v1/types/{name}/suggestions:
    parameters: [*name]
    get:
      tags: [rule base]
      summary: Rules that would delete what recurs on a site
      description: Title tails and lines that the saved rules leave in the type's latest 2,000 records. Nothing is saved.
      x-role: operator
      responses:
        "200":
          description: Each with a rule that `POST /rules` takes.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      required: [site, records, site_records, examples, rule]
                      properties: {site: *text, records: *integer, site_records: *integer, examples: {type: array, items: *text}, rule: *object}
        default: *error
  /api/v1/types/{name}/schema-trials:
    parameters: [*name]
    post:
      tags: [rule base]
      summary: Try a draft of the type's `extract` block, and save nothing
      description: |
        On `text`, or else on the `count` latest records that the rules accept. Its calls are in the ledger and
        under the budget, but their answers are not stored. One trial asks at a time, and another gets 429.
      x-role: operator
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [schema]
              properties:
                schema: *object
                text: *text
                count: {type: integer, default: 3, maximum: 20}
                dry_run: {type: boolean, description: Only checks the schema and prices the trial.}
      responses:
        "200":
          description: What was found, and what it cost.
          content:
            application/json:
              schema:
                type: object
                required: [tried, price]
                properties:
                  tried: *integer
                  price: {type: [object, "null"], description: "`tokens`, `cost` and `currency`. Null if no model is asked."}
                  items: {type: array, items: {type: object, required: [id, original, fields, evidence, decided_by, findings]}}
        default: *error
  /api/v1/types/{name}/reprocess:
    parameters: [*name]
    post:
      tags: [rule base]
      summary: Extract the new and changed fields of the type's accepted records, and deliver them again
      description: For `job`, use /postings/reprocess.
      x-role: operator
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                dry_run: {type: boolean, description: Only counts and prices them.}
                version: {type: string, description: From the dry run. Answers 409 if the schema has changed since.}
      responses: &changed
        "200": {description: What was changed., content: {application/json: {schema: {$ref: "#/components/schemas/Step"}}}}
        default: *error
  /api/v1/schemas:
    get:
      tags: [rule base]
      summary: The schemas that ship
      x-role: operator
      responses:
        "200": {description: The schemas., content: {application/json: {schema: {type: object, required: [items], properties: {items: {type: array, items: {type: object, required: [name, schema]}}}}}}}
        default: *error
  /api/v1/types/{name}/history:
    parameters: [*name]
    get:
      tags: [rule base]
      summary: A data type's changes
      x-role: operator
      parameters: *paging
      responses: *audit
  /api/v1/rules:
    get:
      tags: [rule base]
      summary: The rules, in order
      x-role: collector
      parameters:
        - *q
        - {name: type, in: query, schema: *text, description: Those bound to this data type.}
        - {name: field, in: query, schema: *text, description: Those bound to a field of this name.}
        - {name: kind, in: query, schema: *integer}
      responses:
        "200": {description: The rules., content: {application/json: {schema: {type: object, required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Rule"}}}}}}}
        default: *error
    post:
      tags: [rule base]
      summary: Add a rule
      x-role: operator
      requestBody: &rules_body {required: true, content: &rules {application/json: {schema: {$ref: "#/components/schemas/Rule"}}}}
      responses: {"201": &rules_reply {description: The rule., content: *rules}, default: *error}
  /api/v1/rules/{name}:
    parameters: [*name]
    get:
      tags: [rule base]
      summary: One rule
      x-role: collector
      responses: {"200": *rules_reply, default: *error}
    put:
      tags: [rule base]
      summary: Replace a rule
      description: *replacing
      x-role: operator
      requestBody: *rules_body
      responses: {"200": *rules_reply, default: *error}
    delete:
      tags: [rule base]
      summary: Delete a rule
      x-role: operator
      parameters: [*version]
      responses: *done
  /api/v1/rules/{name}/history:
    parameters: [*name]
    get:
      tags: [rule base]
      summary: A rule's changes
      x-role: operator
      parameters: *paging
      responses: *audit
  /api/v1/sources:
    get:
      tags: [rule base]
      summary: The sources, in order
      x-role: operator
      parameters:
        - *q
      responses:
        "200": {description: The sources., content: {application/json: {schema: {type: object, required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Source"}}}}}}}
        default: *error
    post:
      tags: [rule base]
      summary: Add a source
      x-role: operator
      requestBody: &sources_body {required: true, content: &sources {application/json: {schema: {$ref: "#/components/schemas/Source"}}}}
      responses: {"201": &sources_reply {description: The source., content: *sources}, default: *error}
  /api/v1/sources/{name}:
    parameters: [*name]
    get:
      tags: [rule base]
      summary: One source
      x-role: operator
      responses: {"200": *sources_reply, default: *error}
    put:
      tags: [rule base]
      summary: Replace a source
      description: *replacing
      x-role: operator
      requestBody: *sources_body
      responses: {"200": *sources_reply, default: *error}
    delete:
      tags: [rule base]
      summary: Delete a source
      description: *depended
      x-role: operator
      parameters: [*version]
      responses: *done
  /api/v1/sources/{name}/history:
    parameters: [*name]
    get:
      tags: [rule base]
      summary: A source's changes
      x-role: operator
      parameters: *paging
      responses: *audit
  /api/v1/push-interfaces:
    get:
      tags: [rule base]
      summary: The push interfaces, in order
      x-role: operator
      parameters:
        - *q
      responses:
        "200": {description: The push interfaces., content: {application/json: {schema: {type: object, required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/PushInterface"}}}}}}}
        default: *error
    post:
      tags: [rule base]
      summary: Add a push interface
      x-role: admin
      requestBody: &push_interfaces_body {required: true, content: &push_interfaces {application/json: {schema: {$ref: "#/components/schemas/PushInterface"}}}}
      responses: {"201": &push_interfaces_reply {description: The push interface., content: *push_interfaces}, default: *error}
  /api/v1/push-interfaces/{name}:
    parameters: [*name]
    get:
      tags: [rule base]
      summary: One push interface
      x-role: operator
      responses: {"200": *push_interfaces_reply, default: *error}
    put:
      tags: [rule base]
      summary: Replace a push interface
      description: *replacing
      x-role: admin
      requestBody: *push_interfaces_body
      responses: {"200": *push_interfaces_reply, default: *error}
    delete:
      tags: [rule base]
      summary: Delete a push interface
      x-role: admin
      parameters: [*version]
      responses: *done
  /api/v1/push-interfaces/{name}/history:
    parameters: [*name]
    get:
      tags: [rule base]
      summary: A push interface's changes
      x-role: operator
      parameters: *paging
      responses: *audit

  /api/v1/records/{type}:
    parameters: [{name: type, in: path, required: true, schema: *text, description: A data type. Postings are `job`.}]
    post: &ingest
      tags: [records]
      summary: Send records
      description: |
        One object, an array or JSON Lines, of at most 16 MB and 50,000 records. They are durable once the
        reply is 202, and are judged afterwards. Sending the same request again adds nothing. A line that
        cannot be read is listed, and the rest go through. Answers 429 with `Retry-After` when full.
      x-role: crawler
      parameters:
        - {name: source, in: query, schema: *text, description: For a token that names none.}
        - {name: wait, in: query, schema: *integer, description: "Seconds, up to 60, to wait for the results of up to 100 records."}
        - {name: Idempotency-Key, in: header, schema: *text, description: Without it the body's digest names the request.}
      requestBody:
        required: true
        content: {application/json: {schema: {type: [object, array]}}, application/x-ndjson: {schema: *text}}
      responses:
        "202":
          description: Stored. With `wait`, some results were not ready in time.
          content: &ingested
            application/json:
              schema:
                type: object
                required: [added, known, malformed, problems]
                properties:
                  added: *integer
                  known: {type: integer, description: Stored by an earlier try.}
                  malformed: *integer
                  problems:
                    description: The first 1,000 of the malformed lines.
                    type: array
                    items: {type: object, required: [line, cause], properties: {line: *integer, cause: *text}}
                  ids: {type: array, items: *text_or_null, description: "Each record's id, in the order sent. A posting has null here."}
                  posting_ids: {type: array, items: *text_or_null, description: "The same for postings, by their row in `app_job_data`."}
                  results: {type: array, items: {$ref: "#/components/schemas/Result"}, description: Only with `wait`.}
        "200": {description: "With `wait`: stored, and every result is ready.", content: *ingested}
        default: *error
  /api/v1/records/{id}/result: &result
    parameters: [{name: id, in: path, required: true, schema: *integer}]
    get:
      tags: [records]
      summary: What has become of it, with its extracted fields
      description: A crawler or a collector gets only what it has sent itself.
      x-role: crawler
      responses: &result_so_far
        "200": {description: The result so far., content: {application/json: {schema: {$ref: "#/components/schemas/Result"}}}}
        default: *error
    patch:
      tags: [records]
      summary: Correct an extracted value, and deliver the row again
      description: The value passes the field's parser, and no model replaces it.
      x-role: operator
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [field, value]
              properties:
                field: {type: string, description: One at the top of the schema.}
                value: {description: "In words, such as 850万元, or as a result holds it. Null empties it."}
                expected: {description: The value that was read. Answers 409 if it is another now.}
      responses: *result_so_far
  /api/v1/learning:
    get:
      tags: [records]
      summary: What each classifier has learned, and its last 30 days
      x-role: operator
      responses:
        "200": {description: The lessons., content: {application/json: {schema: {type: object, required: [items], properties: {currency: *text, items: {type: array, items: {$ref: "#/components/schemas/Lesson"}}}}}}}
        default: *error
  /api/v1/postings/{id}/result: *result
  /api/v1/records:
    post:
      <<: *ingest
      summary: Send records that each name their type in `data_type`
  /api/v1/accepted:
    get:
      tags: [records]
      summary: Search the accepted records
      description: A search stops after a moment, so a page can be short or empty and still have a `next`.
      x-role: operator
      parameters:
        - {name: q, in: query, schema: *text, description: "Words that the record holds, or its stable id."}
        - {name: type, in: query, schema: *text}
        - {name: state, in: query, schema: {enum: [extract, push, keep, exported]}}
        - *cursor
        - *limit
      responses:
        "200": {description: A page., content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/Record"}}, next: *text_or_null}}}}}
        default: *error
  /api/v1/accepted/{id}:
    parameters: [*id]
    get:
      tags: [records]
      summary: One record's story, whether or not it was accepted
      x-role: operator
      responses:
        "200":
          description: The story.
          content:
            application/json:
              schema:
                allOf:
                  - {$ref: "#/components/schemas/Record"}
                  - required: [original, record, findings, arrival, tasks, anomaly_id, duplicate_id, replaced_by]
                    properties:
                      original: {type: object, description: As it arrived.}
                      record: {type: object, description: With repairs and edits.}
                      findings: {type: [array, "null"], items: {$ref: "#/components/schemas/Finding"}}
                      arrival: {type: [object, "null"]}
                      tasks: {type: array}
                      anomaly_id: *text_or_null
                      duplicate_id: *text_or_null
                      replaced_by: *text_or_null
        default: *error
  /api/v1/fates:
    post:
      tags: [records]
      summary: What has become of the rows of a step
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {type: object, properties: {records: *texts, postings: *texts}}}}}
      responses:
        "200": {description: How many have each fate., content: {application/json: {schema: {type: object, propertyNames: {$ref: "#/components/schemas/Fate"}, additionalProperties: *integer}}}}
        default: *error
  /api/v1/pushes:
    get:
      tags: [records]
      summary: The unfinished pushes of each data type that has any
      x-role: operator
      responses:
        "200": {description: The counts., content: {application/json: {schema: {type: object, required: [items], properties: {items: {type: array, items: {type: object, required: [type, waiting, parked]}}}}}}}
        default: *error
  /api/v1/kept:
    get:
      tags: [records]
      summary: The data types that have a push interface, and records from before it that were never sent or exported
      x-role: operator
      responses:
        "200": {description: The counts., content: {application/json: {schema: {type: object, required: [items], properties: {items: {type: array, items: {type: object, required: [type, push_interface, count]}}}}}}}
        default: *error
  /api/v1/kept/send:
    post:
      tags: [records]
      summary: Push those records
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: [type], properties: {type: *text}}}}}
      responses: *changed

  /api/v1/anomalies:
    get:
      tags: [anomalies]
      summary: The anomalies that match
      description: |
        Here and below, a collector gets only those whose `exe_crawler_id` is their name. With several filters
        a search stops after a moment, so a page can be short or empty and still have a `next`.
      x-role: collector
      parameters:
        - &by_type {name: type, in: query, schema: *text}
        - &by_rule {name: rule, in: query, schema: *text}
        - &by_person {name: person, in: query, schema: *text}
        - &by_collector {name: collector, in: query, schema: *text}
        - &by_site {name: site, in: query, schema: *text}
        - &by_state {name: state, in: query, schema: &anomaly_state {enum: [open, checking, resolved, dismissed]}}
        - &by_action {name: action, in: query, schema: &anomaly_action {enum: [quarantine, flag, park]}}
        - &without {name: without, in: query, schema: &lack {enum: [type, person, collector, site]}, description: Only those that lack it.}
        - &by_words {name: q, in: query, schema: *text, description: Words of the title or URL.}
        - &by_domain {name: domain, in: query, schema: *text, description: "The site, or a domain above it."}
        - &by_missing {name: missing, in: query, schema: *text, description: A field that a rule found empty.}
        - &as {name: as, in: query, schema: &counted {const: counted}, description: "Match what each was when the statistics counted it, before any repair."}
        - &since {name: since_ms, in: query, schema: *integer}
        - &until {name: until_ms, in: query, schema: *integer}
        - *cursor
        - *limit
      responses:
        "200": {description: A page., content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/Anomaly"}}, next: *text_or_null}}}}}
        default: *error
  /api/v1/anomalies/count:
    get:
      tags: [anomalies]
      summary: How many match
      x-role: collector
      parameters: [*by_type, *by_rule, *by_person, *by_collector, *by_site, *by_state, *by_action, *without, *by_words, *by_domain, *by_missing, *as, *since, *until]
      responses: &count
        "200": {description: The count. Counting stops after a moment., content: {application/json: {schema: {type: object, required: [count, is_whole], properties: {count: *integer, is_whole: {type: boolean}}}}}}
        default: *error
  /api/v1/anomalies/export:
    get:
      tags: [anomalies]
      summary: The anomalies that match, whole, as a file
      description: Answers 422 if the file would be over 64 MB.
      x-role: collector
      parameters: [{name: format, in: query, schema: {enum: [jsonl, csv], default: jsonl}},
                   {name: language, in: query, schema: {enum: [en, zh]}, description: "Makes a CSV file for people, with headings and times in words."},
                   {name: ids, in: query, schema: *text, description: "These, with commas between, in place of a filter."},
                   *by_type, *by_rule, *by_person, *by_collector, *by_site, *by_state, *by_action, *without, *by_words, *by_domain, *by_missing, *as, *since, *until]
      responses:
        "200": {description: The file., content: {application/x-ndjson: {schema: *text}, text/csv: {schema: *text}}}
        default: *error
  /api/v1/anomalies/bulk:
    post:
      tags: [anomalies]
      summary: Take one step on many anomalies
      description: Give `ids` or `filter`. A filter with no state takes the open ones, so `{}` takes them all.
      x-role: operator
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [step]
              properties:
                step: {enum: [save, check, push, dismiss]}
                edits: &edits {type: object, description: "Fields to set, on top of earlier edits."}
                fills: {type: object, description: "Fields to set only where they are empty. Some data type must declare each."}
                ids: *texts
                versions: {type: array, items: *integer, description: One for each of `ids`. An anomaly with another version is left alone.}
                seen_ms: {type: integer, description: From a dry run. An anomaly that was found or changed since is left alone.}
                dry_run: {type: boolean, description: "Counts them, and tries the step on the first 200."}
                filter:
                  type: object
                  properties: {type: *text, rule: *text, person: *text, collector: *text, site: *text, state: *anomaly_state, action: *anomaly_action, without: *lack,
                               q: *text, domain: *text, missing: *text, as: *counted, since_ms: *integer, until_ms: *integer}
      responses: *changed
  /api/v1/anomalies/{id}:
    parameters: [*id]
    get:
      tags: [anomalies]
      summary: One anomaly, with its record
      x-role: collector
      responses: &anomaly
        "200":
          description: The anomaly.
          content:
            application/json:
              schema:
                allOf:
                  - {$ref: "#/components/schemas/Anomaly"}
                  - required: [original, edits, record, fate]
                    properties:
                      fate: {$ref: "#/components/schemas/Fate"}
                      original: {type: [object, "null"], description: As it arrived.}
                      edits: {type: [object, "null"]}
                      record: {type: [object, "null"], description: With repairs and edits.}
        default: *error
    patch:
      tags: [anomalies]
      summary: Save edits to its record
      description: &stale Answers 409 if someone has changed it since `version`.
      x-role: collector
      requestBody: &anomaly_change
        required: true
        content: {application/json: {schema: {type: object, required: [version], properties: {version: *integer, edits: *edits}}}}
      responses: *anomaly
  /api/v1/anomalies/{id}/preview:
    parameters: [*id]
    post:
      tags: [anomalies]
      summary: What the rules would say with these edits
      x-role: collector
      requestBody: {content: {application/json: {schema: {type: object, properties: {edits: *edits}}}}}
      responses:
        "200": {description: The judgement., content: {application/json: {schema: {$ref: "#/components/schemas/Judgement"}}}}
        default: *error
  /api/v1/anomalies/{id}/check:
    parameters: [*id]
    post:
      tags: [anomalies]
      summary: Judge it again, and send it out if it is accepted
      description: Its state is `checking` for a moment, and then `resolved` or `open`. A collector gets 403 for a dismissed one, or another `owner_id`.
      x-role: collector
      requestBody: *anomaly_change
      responses: *anomaly
  /api/v1/anomalies/{id}/push:
    parameters: [*id]
    post:
      tags: [anomalies]
      summary: Send it out whatever the rules object to
      description: *stale
      x-role: operator
      requestBody: *anomaly_change
      responses: *anomaly
  /api/v1/anomalies/{id}/dismiss:
    parameters: [*id]
    post:
      tags: [anomalies]
      summary: Close it without sending it
      description: *stale
      x-role: operator
      requestBody: *anomaly_change
      responses: *anomaly
  /api/v1/duplicates:
    get:
      tags: [anomalies]
      summary: The rows that were held back as duplicates
      description: One that was sent after all is left out.
      x-role: operator
      parameters: [*by_type, *by_site, *by_person, *since, *until, *cursor, *limit]
      responses:
        "200": {description: A page., content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/Duplicate"}}, next: *text_or_null}}}}}
        default: *error
  /api/v1/duplicates/count:
    get:
      tags: [anomalies]
      summary: How many match, up to 10,000
      description: The reply's `seen_ms`, as a filter's `until_ms`, leaves out those that are found later.
      x-role: operator
      parameters: [*by_type, *by_site, *by_person, *since, *until]
      responses: *count
  /api/v1/duplicates/check:
    post:
      tags: [anomalies]
      summary: Judge duplicates again, and send those that are no true repeats
      description: Give `ids` or `filter`. The filter `{}` takes them all.
      x-role: operator
      requestBody: &chosen_duplicates
        required: true
        content: {application/json: {schema: {type: object, properties: {ids: *texts, filter: {type: object, properties: {type: *text, site: *text, person: *text, since_ms: *integer, until_ms: *integer}}}}}}
      responses: *changed
  /api/v1/duplicates/send:
    post:
      tags: [anomalies]
      summary: Send duplicates after all, each with an id of its own
      description: Give `ids` or `filter`. The other rules still apply.
      x-role: operator
      requestBody: *chosen_duplicates
      responses: *changed
  /api/v1/duplicates/{id}:
    parameters: [*id]
    get:
      tags: [anomalies]
      summary: One duplicate, with its record and its original
      x-role: operator
      responses:
        "200": {description: The duplicate., content: {application/json: {schema: {$ref: "#/components/schemas/Duplicate"}}}}
        default: *error
  /api/v1/statistics:
    get:
      tags: [anomalies]
      summary: Counts of records by rule, person, collector, site or type
      description: The range is widened to whole hours, and is the last seven days by default.
      x-role: collector
      parameters:
        - {name: by, in: query, schema: {enum: [rule, person, collector, site, type], default: rule}}
        - *since
        - *until
        - {name: step_hours, in: query, schema: *integer, description: Gives the total and the first ten groups a series.}
        - {name: person, in: query, schema: *text, description: Only this person's records.}
        - *limit
      responses:
        "200":
          description: The groups with the most anomalies first.
          content:
            application/json:
              schema:
                type: object
                required: [since_ms, until_ms, total, groups]
                properties:
                  since_ms: *integer
                  until_ms: *integer
                  total: {$ref: "#/components/schemas/Counts"}
                  groups: {type: array, items: {allOf: [{$ref: "#/components/schemas/Counts"}, {required: [name]}]}}
        default: *error

  /api/v1/quality:
    get:
      tags: [anomalies]
      summary: How often each source's fields are filled, flagged or fell back
      description: For today and the seven days before, in UTC. A collector sees only their own records.
      x-role: collector
      responses:
        "200":
          description: Up to 500 sources, with the most rows first.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items:
                    type: array
                    items:
                      type: object
                      required: [type, source, seen, fields]
                      properties:
                        type: *text
                        source: *text
                        seen: *integer
                        fields:
                          type: array
                          items:
                            type: object
                            required: [name, seen, filled, flagged, fell_back]
                            properties: {name: *text, seen: *integer, filled: *integer, flagged: *integer, fell_back: *integer}
        default: *error

  /api/v1/pauses:
    get:
      tags: [inspector]
      summary: Every reason why work stands still, in all processes
      description: Alerts are raised from this list. Each item has `message`, `code` and `values`, as a finding has.
      x-role: operator
      responses:
        "200": {description: The reasons., content: {application/json: {schema: {type: object, required: [items], properties: {items: {type: array}}}}}}
        default: *error
  /api/v1/alerts:
    get:
      tags: [anomalies]
      summary: Alerts, and how their messages fared
      description: A collector sees those that concern them, and only their own messages.
      x-role: collector
      parameters:
        - {name: state, in: query, schema: {enum: [open, over, lapsed]}}
        - *cursor
        - *limit
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  next: *text_or_null
                  items:
                    type: array
                    items:
                      type: object
                      required: [id, kind, by, name, state, opened_ms, ended_ms, title, link, people, messages]
                      properties:
                        id: *text
                        kind: {enum: [rate, silence, pause, empty]}
                        by: {enum: [collector, site, field, ""], description: Empty for a pause.}
                        name: {type: string, description: "The collector, site or field, or the reason for a pause."}
                        reason: {type: [object, string, "null"], description: "For a pause, with `message`, `code` and `values` as in a finding."}
                        state: {enum: [open, over, lapsed], description: A lapsed one went on for a week and is no longer watched.}
                        opened_ms: {type: integer}
                        ended_ms: {type: [integer, "null"]}
                        seen: {type: integer, description: "For a rate, the records that raised it."}
                        anomalies: {type: integer}
                        usual_percent: {type: number}
                        since_ms: {type: integer, description: "When the trouble began. For a silence, the last record."}
                        title: {type: string, description: As in the message.}
                        link: {type: string, description: "Into the console, such as #/anomalies?site=example.com."}
                        people: {type: array, items: *text}
                        messages:
                          type: array
                          items:
                            type: object
                            properties:
                              to: {type: string, description: "chat:PERSON, mail:PERSON or channel:NAME."}
                              event: {enum: [open, over, lapsed]}
                              state: {enum: [waiting, sent, failed]}
                              error: *text_or_null
        default: *error
  /api/v1/totals:
    get:
      tags: [postings]
      summary: What `winnow status --json` prints
      description: Where counting is slow, they are those of `counted_ms`, and are counted again after the reply.
      x-role: operator
      responses:
        "200":
          description: The totals.
          content:
            application/json:
              schema:
                type: object
                required: [postings, jobs, companies, tasks, nodes, counted_ms]
                properties: {postings: *object, jobs: *object, companies: *object, tasks: *object, nodes: {type: array}, counted_ms: *integer,
                             oldest_count_ms: {type: [integer, "null"], description: "On a large table, what other programs changed in finished rows since then may be missing."},
                             spending: {type: array, description: "By day and endpoint, for 30 days."}, today: *text, currency: *text}
        default: *error
  /api/v1/dictionaries/{name}:
    parameters: [{name: name, in: path, required: true, schema: {enum: [categories, industries, skills, regions]}}]
    get:
      tags: [postings]
      summary: A dictionary's rows
      x-role: collector
      responses:
        "200":
          description: Regions have `code` and `parent_code`, skills `id` and `category_id`, the rest `id` and `parent_id`.
          content: {application/json: {schema: {type: object, required: [items], properties: {items: {type: array, items: {type: object, required: [name]}}}}}}
        default: *error
  /api/v1/postings:
    get:
      tags: [postings]
      summary: Search the crawler's rows
      description: &searching A search of a large table stops after a moment, so a page can be short or empty and still have a `next`.
      x-role: operator
      parameters:
        - {name: q, in: query, schema: *text, description: "Words of the title, company or URL, as crawled or as corrected."}
        - {name: state, in: query, schema: &posting_state {enum: [waiting, in_progress, written, unlisted, discarded, parked, invalid]}}
        - {name: company_id, in: query, schema: *text}
        - *cursor
        - *limit
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  next: *text_or_null
                  items:
                    type: array
                    items:
                      type: object
                      required: [id, state, job_title, salary, location, company, detail_url, discard_reason, job]
                      properties:
                        id: *text
                        state: *posting_state
                        job_title: *text_or_null
                        salary: *text_or_null
                        location: *text_or_null
                        company: *text_or_null
                        detail_url: *text_or_null
                        discard_reason: *text_or_null
                        job: &job_or_null {oneOf: [{$ref: "#/components/schemas/Job"}, {type: "null"}]}
        default: *error
  /api/v1/postings/retry:
    post:
      tags: [postings]
      summary: Give parked rows their attempts back
      description: "Give `ids`, or `all: true` for every parked task."
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {type: object, properties: {ids: *texts, all: &boolean {type: boolean}}}}}}
      responses: *changed
  /api/v1/postings/reprocess:
    post:
      tags: [postings]
      summary: Clean finished rows again
      description: Needs at least one filter. Jobs keep their ids and people's edits.
      x-role: operator
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                ids: *texts
                engines: *texts
                categories: {type: array, items: *integer}
                other_category: *boolean
                source: *text
                since_ms: *integer
                until_ms: *integer
                dry_run: {type: boolean, description: Only counts and prices them.}
      responses: *changed
  /api/v1/postings/{id}:
    parameters: [*id]
    get:
      tags: [postings]
      summary: One row's story, as `winnow explain --json` prints it
      x-role: operator
      responses:
        "200":
          description: The story.
          content:
            application/json:
              schema:
                type: object
                required: [state, raw, arrival, result, tasks, job]
                properties: {state: *posting_state, raw: *object, arrival: {type: [object, "null"]}, result: {type: [object, "null"]}, tasks: {type: array}, sightings: {type: array}, job: *job_or_null,
                             findings: {type: [array, "null"]}, anomaly_id: *text_or_null, calls: {type: array}, currency: *text}
        default: *error
  /api/v1/postings/{id}/job:
    parameters: [*id]
    patch:
      tags: [postings]
      summary: Correct, unlist or relist the row's job
      description: &correcting Changes only the keys given, and null empties one. The change survives reprocessing and enrichment.
      x-role: operator
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                status: {enum: [0, 1], description: "0 is listed, and 1 unlisted."}
                title: *text
                company_id: *text_or_null
                category_id: *integer
                industry_id: &integer_or_null {type: [integer, "null"]}
                employment_type: {enum: [0, 1]}
                description: *text_or_null
                requirement: *text_or_null
                bonus: *text_or_null
                tags: *texts
                skill_tags: *texts
                salary: *text_or_null
                education: {enum: [0, 1, 2, 3, 4]}
                min_experience: *integer
                source_url: *text_or_null
                regions: *texts
                skill_tag_ids: *texts
                expected: &expected {type: object, description: Values as they were read. Answers 409 if one has changed since.}
      responses:
        "200": {description: The job., content: {application/json: {schema: {$ref: "#/components/schemas/Job"}}}}
        default: *error
  /api/v1/companies:
    get:
      tags: [postings]
      summary: Search the companies
      description: *searching
      x-role: operator
      parameters:
        - {name: q, in: query, schema: *text, description: Words of its names. Crawled and merged ones count too.}
        - {name: state, in: query, schema: &company_state {enum: [incomplete, complete, disabled, in_progress, unknown]}}
        - *cursor
        - *limit
      responses:
        "200": {description: A page., content: {application/json: {schema: {type: object, required: [items, next], properties: {items: {type: array, items: {$ref: "#/components/schemas/Company"}}, next: *text_or_null}}}}}
        default: *error
  /api/v1/companies/{id}:
    parameters: [*id]
    get:
      tags: [postings]
      summary: One company
      x-role: operator
      responses: &company
        "200": {description: The company., content: {application/json: {schema: {$ref: "#/components/schemas/Company"}}}}
        default: *error
    patch:
      tags: [postings]
      summary: Correct, disable or enable a company
      description: *correcting
      x-role: operator
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                disabled: *boolean
                short_name: *text
                name: *text_or_null
                region_code: *text_or_null
                company_type: *text_or_null
                industry_id: *integer_or_null
                tags: *texts
                summary: *text_or_null
                description: *text_or_null
                founded_year: *text_or_null
                address: *text_or_null
                scale: *text_or_null
                website: *text_or_null
                financing_stage: *text_or_null
                latest_valuation: *text_or_null
                news: *texts
                logo_url: *text_or_null
                expected: *expected
      responses: *company
  /api/v1/companies/{id}/merge:
    parameters: [*id]
    post:
      tags: [postings]
      summary: Merge it into another
      description: Its jobs, and later postings under its names, go to the other. So does its profile, if the other has none. It is disabled, and the other is returned.
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: [into], properties: {into: *text, expected: *expected}}}}}
      responses: *company
  /api/v1/companies/{id}/unmerge:
    parameters: [*id]
    post:
      tags: [postings]
      summary: Undo its merge
      description: It gets its names and jobs back, is enabled, and is returned.
      x-role: operator
      responses: *company
  /api/v1/companies/{id}/split:
    parameters: [*id]
    post:
      tags: [postings]
      summary: Give some of its crawled names a company of their own
      description: Their jobs, and later postings under them, go to the new company, which is returned.
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: [names], properties: {names: *texts, short_name: *text_or_null}}}}}
      responses: *company
  /api/v1/postings/{id}/merge:
    parameters: [*id]
    post:
      tags: [postings]
      summary: Merge the row's job with that of another row
      description: The older job stays, and the other is unlisted.
      x-role: operator
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: [with], properties: {with: *text}}}}}
      responses:
        "200": {description: The job that stays., content: {application/json: {schema: {type: object, required: [job_id], properties: {job_id: *text}}}}}
        default: *error
  /api/v1/postings/{id}/split:
    parameters: [*id]
    post:
      tags: [postings]
      summary: Take the row out of its job
      description: Rows with the same text go with it. They get back the job that they had, or else a new one.
      x-role: operator
      responses:
        "200": {description: How many rows left., content: {application/json: {schema: {type: object, required: [rows], properties: {rows: *integer}}}}}
        default: *error
  /api/v1/likely-duplicates/jobs:
    get:
      tags: [postings]
      summary: Pairs of jobs that may be one
      x-role: operator
      parameters: [*cursor, *limit]
      responses: &pairs
        "200":
          description: A page, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: {type: array, items: {type: object, required: [id, kind, older, newer], properties: {id: *text, kind: {enum: [job, company]}, shared_percent: *integer_or_null, older: *object, newer: *object}}}
                  next: *text_or_null
        default: *error
  /api/v1/likely-duplicates/companies:
    get:
      tags: [postings]
      summary: Pairs of companies that may be one
      x-role: operator
      parameters: [*cursor, *limit]
      responses: *pairs
  /api/v1/likely-duplicates/{id}/merge:
    parameters: [*id]
    post:
      tags: [postings]
      summary: Say that the pair is one
      x-role: operator
      responses: &pair_decided
        "204": {description: The pair has left the list.}
        default: *error
  /api/v1/likely-duplicates/{id}/keep-apart:
    parameters: [*id]
    post:
      tags: [postings]
      summary: Say that the pair is two
      x-role: operator
      responses: *pair_decided

  /readyz:
    get:
      tags: [service]
      summary: Whether the process reaches its database and takes work
      x-role: anyone
      security: []
      responses:
        "200": {description: It does., content: {application/json: {schema: {type: object, required: [status], properties: {status: {const: ready}}}}}}
        default: *error
  /metrics:
    get:
      tags: [inspector]
      summary: Prometheus metrics
      x-role: operator
      responses:
        "200": {description: The text format., content: {text/plain: {schema: *text}}}
        default: *error
  /api/v1/actors:
    get:
      tags: [inspector]
      summary: The live pipeline and the supervision tree
      description: Rates, latencies and busy shares cover the last few seconds if you poll, and otherwise the time since the last call.
      x-role: operator
      responses:
        "200":
          description: It answers while actors are blocked or the database is away.
          content:
            application/json:
              schema:
                type: object
                required: [node, bottleneck, stages, lanes, actors, cluster]
                properties:
                  cluster:
                    type: array
                    description: The other nodes and the workers.
                    items:
                      type: object
                      required: [id, name, role, address, trouble, age_ms, view]
                      properties:
                        id: *text
                        name: *text
                        role: {enum: [node, worker]}
                        address: *text
                        trouble: {type: string, description: "Why it is out of reach, if it is."}
                        age_ms: {type: [integer, "null"], description: "Of its view: a second while you poll, and otherwise up to five."}
                        view: {type: [object, "null"], description: "What it would answer here, without `cluster`."}
                  node:
                    type: object
                    required: [id, name, address, host, pid, uptime_ms]
                    properties: {id: *text, name: *text, address: *text, host: *text, pid: *integer, uptime_ms: *integer}
                  pauses: {type: array, description: "Each reason why work is paused, with `message`, `code` and `values` as in a finding."}
                  bottleneck:
                    type: object
                    required: [code, stage, detail, text]
                    properties:
                      code: {enum: [dead, blocked, database_away, operator, budget, paused, quota, model, database_slow, cpu, none, idle]}
                      stage: {type: string, description: Empty if no stage is at fault.}
                      detail: {type: string, description: "The actor, the endpoint or the reason."}
                      text: {type: string, description: "In English, such as `waiting for quota on main`."}
                  stages:
                    type: array
                    description: In the order of the flow.
                    items:
                      type: object
                      required: [name, next, rate, queue, credit, capacity, latency_ms, busy, pausable, paused]
                      properties:
                        name: *text
                        next: *texts
                        rate: {type: number, description: "Rows a second; for ai-worker, calls."}
                        queue: *integer
                        credit: {type: integer, description: How many more claims the kinds that pass through it may take.}
                        capacity: *integer
                        latency_ms: {type: [number, "null"], description: From a row's arrival in its mailbox until it is passed on.}
                        busy: {type: number, description: From 0 to 1.}
                        pausable: *boolean
                        paused: *boolean
                  lanes:
                    type: array
                    description: One for each kind of task that this process works on.
                    items:
                      type: object
                      required: [kind, capacity, in_flight, ended, rate]
                      properties: {kind: *text, capacity: *integer, in_flight: *integer, ended: *integer, rate: {type: number}}
                  actors:
                    type: array
                    items:
                      type: object
                      required: [name, parent, stage, alive, mailbox, handled, busy_ms, busy, handling_ms, blocked, restarts, last_error, summary]
                      properties:
                        name: *text
                        parent: *text_or_null
                        stage: {type: string, description: Its name without its number.}
                        alive: *boolean
                        mailbox: *integer
                        handled: *integer
                        busy_ms: *integer
                        busy: {type: number}
                        handling_ms: {type: integer, description: How long it has been in its present handler.}
                        blocked: {type: boolean, description: That is over three seconds.}
                        restarts: *integer
                        last_error: *text
                        summary: *text
        default: *error
  /api/v1/actors/{name}/tap:
    parameters: [*name]
    get:
      tags: [inspector]
      summary: The actor's latest messages
      description: The first call opens the tap, and it closes 30 seconds after the last. It keeps 200 messages, with secrets masked.
      x-role: operator
      responses:
        "200":
          description: The oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items:
                    type: array
                    items: {type: object, required: [number, time_ms, type, detail], properties: {number: *integer, time_ms: *integer, type: *text, detail: *text}}
        default: *error
  /api/v1/actors/{name}/restart:
    parameters: [*name]
    post:
      tags: [inspector]
      summary: Kill the actor, for the supervisor to restart
      x-role: operator
      parameters:
        - {name: node, in: query, schema: *text, description: The id of another node or a worker.}
      responses: {"204": *done, default: *error}
  /api/v1/stages/{name}/pause:
    parameters: [*name]
    post:
      tags: [inspector]
      summary: Claim no more of the work that passes through this stage
      description: Rows in flight finish. It holds for every node that is in reach, until it is resumed or that process ends.
      x-role: operator
      responses: {"204": *done, default: *error}
  /api/v1/stages/{name}/resume:
    parameters: [*name]
    post:
      tags: [inspector]
      summary: End that pause
      x-role: operator
      responses: {"204": *done, default: *error}

components:
  securitySchemes:
    token: {type: http, scheme: bearer}
    session: {type: apiKey, in: cookie, name: winnow_session}
  parameters:
    cursor: {name: cursor, in: query, schema: *text}
    limit: {name: limit, in: query, schema: {type: integer, default: 50, minimum: 1, maximum: 500}}
  responses:
    Error:
      description: |
        400 a wrong value, 401 no valid credential, 403 too low a role, 404, 409 a stale version or another
        conflict, 413 too large, 422 a rule base that does not compile, 429 wait, 503 the database is away.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: {type: string, description: The cause.}
              code: {type: string, description: "Names the cause, as in a finding. Most faults in a value have none."}
              values: {type: array}
              pointer: {type: string, description: A JSON pointer to the fault in a rule or rule base that was sent.}
  schemas:
    Caller:
      type: object
      required: [role, person, token]
      properties: {role: *role, person: *text_or_null, token: *text_or_null}
    Person:
      type: object
      required: [name, display_name, role, email, chat, has_password, disabled, version]
      additionalProperties: false
      properties:
        name: *text
        display_name: *text
        role: &person_role {enum: [collector, operator, admin]}
        email: *text
        chat: {type: [object, "null"], additionalProperties: false, properties: {kind: &chat_kind {enum: [dingtalk, wecom, feishu, slack, webhook]}, signed: *boolean}}
        has_password: *boolean
        disabled: *boolean
        version: *integer
    PersonChange:
      type: object
      properties:
        name: {type: string, description: It cannot be changed.}
        display_name: *text_or_null
        role: *person_role
        password: *password
        email: *text_or_null
        chat:
          description: Null removes it. The URL and the secret are never shown again. Within one kind, one that is left out stays.
          type: [object, "null"]
          required: [kind]
          properties: {kind: *chat_kind, url: *text, secret: *text_or_null}
        disabled: *boolean
        version: *integer
    Token:
      type: object
      required: [id, name, role, owner, source, created_ms, expires_ms, used_ms]
      properties: {id: *text, name: *text, role: *role, owner: *text_or_null, source: *text_or_null, created_ms: *integer, expires_ms: *integer_or_null, used_ms: *integer_or_null, token: *text}
    AuditEntry:
      type: object
      required: [id, at_ms, who, action, kind, name, before, after]
      properties: {id: *text, at_ms: *integer, who: *text, action: *text, kind: *text, name: *text, before: {type: [object, "null"]}, after: {type: [object, "null"]}}
    RuleBase:
      type: object
      required: [version, time_zone, types, rules, sources, push_interfaces]
      properties:
        version: *integer
        time_zone: *text
        types: {type: array, items: {$ref: "#/components/schemas/DataType"}}
        rules: {type: array, items: {$ref: "#/components/schemas/Rule"}}
        sources: {type: array, items: {$ref: "#/components/schemas/Source"}}
        push_interfaces: {type: array, items: {$ref: "#/components/schemas/PushInterface"}}
    Lesson:
      description: The job categories have only `test` after the first three keys. Shares and agreements are from 0 to 1.
      type: object
      required: [field, type, examples]
      properties:
        field: *text
        type: {type: string, description: The data type. Empty for a file.}
        examples: {type: integer, description: At the last training.}
        test: {type: object, properties: {tested: *integer, right: *integer, right_by_names: *integer, is_better: *boolean}}
        is_on: {type: boolean, description: Whether the field has `learn`.}
        target: {type: number}
        state: {enum: [learning, certified, stopped]}
        stopped_ms: {type: integer, description: "When its live audits last fell short, or 0."}
        certificate: {type: object, properties: {audits: *integer, covered: *integer, agreed: *integer, least_agreement: {type: number}, coverage: {type: number}}}
        local_rows: *integer
        asked_rows: *integer
        audits: {type: integer, description: Live ones that the classifier would have answered.}
        agreed: *integer
        least_agreement: {type: number, description: What those prove at 95% confidence.}
        saved_tokens: *integer
        asked_tokens: *integer
        saved_money: {type: number}
        could_save_tokens: {type: integer, description: Had today's classifier answered all that it is sure of.}
        could_save_money: {type: number}
        days: {type: array, description: "The counts for each `day`, which is counted from 1970 in UTC.", items: {type: object}}
    Result:
      type: object
      required: [id, state, findings]
      properties:
        id: *text
        state: {type: string, description: "A record is waiting, extracting, accepted, quarantined, duplicate, replaced or parked. A posting has the states of its story."}
        type: *text
        stable_id: {type: string, description: The id under which a record is pushed and exported.}
        job: {type: [object, "null"], description: "A posting's job, as `winnow export jobs` prints it."}
        discard_reason: *text_or_null
        last_error: *text
        fields: {type: object, description: Each declared field's value.}
        evidence: {type: object, description: "Where each value stands in the record as it arrived, in bytes of UTF-8."}
        decided_by: {type: object, additionalProperties: {enum: [code, learned, model, person]}}
        findings: {type: array, items: {type: object}}
    DataType:
      description: Here and in the next three, a reply has every key, and a request may leave out the defaults.
      type: object
      required: [name, fields]
      additionalProperties: false
      properties:
        name: *text
        label: *text
        group_id: *integer
        fields:
          type: array
          items:
            type: object
            required: [name]
            properties: {name: *text, type: {enum: [text, url, time, integer, number, boolean]}, length: *integer, nullable: *boolean, key: *boolean}
        index: *text
        push_interface: {type: string, description: Empty keeps its records for export.}
        owners: *texts
        deduplication: {type: [object, "null"], description: Its one rule of kind 4., properties: {fields: *texts, window_days: *integer}}
        drop_reprints: {type: boolean, description: A record that reprints an earlier one is a duplicate.}
        extract: {type: [object, "null"], description: "The fields that a model adds: a schema in Winnow's own form, or a JSON Schema."}
        version: *integer
    Rule:
      type: object
      required: [id, check]
      additionalProperties: false
      properties:
        id: *text
        kind: &kind {enum: [1, 2, 3], description: "1 non-empty, 2 quality, 3 cleaning. It follows from the check."}
        check: *text
        description: *text
        types: {type: array, items: *text, description: Empty is every type but `job`.}
        fields: {type: array, items: *text, description: Empty is the check's own choice.}
        action: &action {enum: [fix, flag, quarantine]}
        keywords: *texts
        patterns: {type: array, items: *text, description: RE2 syntax.}
        limit: *integer_or_null
        enabled: *boolean
        version: *integer
    Source:
      type: object
      required: [name]
      additionalProperties: false
      properties:
        name: *text
        domains: *texts
        defaults: {type: object, additionalProperties: *text}
        time_zone: *text
        date_order: {enum: [unknown, day_first, month_first, year_first]}
        salary_period: {enum: ["", hour, day, week, month, year]}
        version: *integer
    PushInterface:
      description: Has either URLs or a Kafka topic.
      type: object
      required: [name]
      additionalProperties: false
      properties: {name: *text, urls: *texts, topic: *text, version: *integer}
    Check:
      type: object
      required: [name, kind, actions, keywords, patterns, limit, default_limit, needs_fields, english, chinese]
      properties:
        name: *text
        kind: *kind
        actions: {type: array, items: *action, description: The first is the default.}
        keywords: *boolean
        patterns: *boolean
        limit: {type: string, description: What a rule's limit counts. Empty if it takes none.}
        default_limit: *integer
        needs_fields: *boolean
        english: *text
        chinese: *text
    Finding:
      type: object
      required: [rule, field, action, message]
      properties:
        rule: *text
        field: *text
        action: *action
        message: *text
        code: {type: string, description: "Names the message whatever its wording. Absent where the message is free text, or 0.1.0 stored it."}
        values: {type: array, description: "What the message is filled with: texts, or objects with `message`, `code` and `values`."}
        text: *text
        span: {type: array, items: *integer, description: "Begin and end of `text` in the field as it arrived, in bytes of UTF-8."}
    Judgement:
      type: object
      required: [verdict, record, findings]
      properties:
        verdict: {enum: [pass, fixed, quarantined, duplicate]}
        record: *object
        findings: &findings {type: array, items: {$ref: "#/components/schemas/Finding"}}
        originals: {type: object, description: Each changed field as it arrived.}
        source: *text
    Fate:
      description: What has become of a record or a posting.
      enum: [checking, extracting, held, duplicate, parked, pushing, pushed, kept, exported, replaced, posting, written, gone]
    Record:
      type: object
      required: [id, type, stable_id, fate, arrived_ms, judged_ms, title, url]
      properties: {id: *text, type: *text_or_null, stable_id: *text_or_null, fate: {$ref: "#/components/schemas/Fate"}, arrived_ms: *integer, judged_ms: *integer_or_null, title: *text, url: *text}
    Step:
      type: object
      required: [changed]
      properties:
        changed: {type: integer, description: "How many rows it changed or, in a dry run, would change."}
        records: {type: array, items: *text, description: "With `postings`, the first 10,000 of them, for /fates."}
        postings: *texts
        version: *text
        seen_ms: *integer
        sampled: {type: integer, description: How many a dry run tried it on.}
        accepted: {type: integer, description: Of those.}
        fields: {type: array, items: {type: object, required: [name, filled, overwritten, kept]}}
        price: {type: [object, "null"], description: "`tokens`, `cost` and `currency`, for all. Null if no model is asked."}
    Anomaly:
      type: object
      required: [id, kind, subject_id, type, site, state, action, version, found_ms, findings, exe_title, exe_url, exe_domain, exe_group_id,
                 exe_index_type, exe_ptime, exe_gather_time, exe_check_time, exe_rule_id, exe_crawler_id, exe_gather_id]
      properties:
        id: *text
        kind: {enum: [record, posting]}
        subject_id: *text
        type: *text_or_null
        site: *text_or_null
        state: *anomaly_state
        action: *anomaly_action
        version: *integer
        found_ms: *integer
        changed_ms: *integer_or_null
        changed_by: *text_or_null
        findings: *findings
        exe_title: *text_or_null
        exe_url: *text_or_null
        exe_domain: *text_or_null
        exe_group_id: *integer_or_null
        exe_index_type: *text_or_null
        exe_ptime: *text_or_null
        exe_gather_time: *text_or_null
        exe_check_time: *text_or_null
        exe_rule_id: *text_or_null
        exe_crawler_id: {type: [string, "null"], description: The person.}
        exe_gather_id: {type: [string, "null"], description: The collector.}
    Duplicate:
      type: object
      required: [id, kind, subject_id, original_id, original_stable_id, type, site, person, collector, found_ms, is_sent, title, url]
      properties:
        id: *text
        kind: {enum: [record, posting]}
        subject_id: {type: string, description: The number of the record or posting.}
        original_id: {type: string, description: The number of the one that it repeats.}
        original_stable_id: {type: [string, "null"], description: "The id under which the original went out, while that is stored."}
        type: *text
        site: *text
        person: *text
        collector: *text
        found_ms: *integer
        is_sent: {type: boolean}
        title: *text_or_null
        url: *text_or_null
        record: {type: [object, "null"], description: As it arrived. Not in a list.}
        original: {type: [object, "null"], description: "As it arrived. Null once it has been deleted. Not in a list."}
    Counts:
      type: object
      required: [seen, fixed, flagged, quarantined, parked, duplicates, anomalies, last_seen_ms]
      properties:
        name: {type: string, description: Of a group. Empty for the records that lack one.}
        at_ms: {type: integer, description: Of a step in a series.}
        seen: *integer
        fixed: *integer
        flagged: *integer
        quarantined: *integer
        parked: *integer
        duplicates: *integer
        anomalies: *integer
        last_seen_ms: *integer
        series: {type: array, items: {$ref: "#/components/schemas/Counts"}, description: Without the steps in which nothing was seen.}
    Job:
      description: A row of bg_job as `winnow export jobs` prints it.
      type: object
      required: [id, source_id, title, company_id, company, category_id, category, status, salary, regions, cities, skill_tag_ids, pool_skills, engine]
      properties:
        id: *text
        source_id: *text
        title: *text
        company_id: *text_or_null
        company: *text_or_null
        category_id: *integer
        category: *text_or_null
        category_is_fallback: {type: [boolean, "null"]}
        first_seen: *text_or_null
        last_seen: *text_or_null
        posted_at: *text_or_null
        sightings: *integer
        links: *texts
        unlisted_because: {enum: [closed, invalid, unseen, merged, null]}
        merged_into: *text_or_null
        industry_id: *integer_or_null
        industry: *text_or_null
        employment_type: *integer
        description: *text_or_null
        requirement: *text_or_null
        bonus: *text_or_null
        tags: &list_or_null {type: [array, "null"]}
        skill_tags: *list_or_null
        salary: *text_or_null
        salary_min: {type: [number, "null"]}
        salary_max: {type: [number, "null"]}
        salary_period: *text_or_null
        salary_months: *integer_or_null
        education: *integer
        min_experience: *integer
        source_url: *text_or_null
        status: *integer
        regions: *texts
        cities: *texts
        skill_tag_ids: *texts
        pool_skills: *texts
        engine: *text_or_null
        flags: *list_or_null
        extra: {type: [object, "null"], description: The columns of the posting's file that no field took.}
    Company:
      description: A row of bg_company as `winnow export companies` prints it, with every key that can be corrected.
      type: object
      required: [id, short_name, name, status, state, jobs, supplied_by_model]
      properties:
        id: *text
        short_name: *text
        name: *text_or_null
        status: *integer
        state: *company_state
        jobs: *integer
        crawled_names: *texts
        merged: {type: array, description: The companies that were merged into it., items: {type: object, properties: {id: *text, short_name: *text}}}
        supplied_by_model: *list_or_null

package reference;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

/** From a row of app_job_data to a row of bg_job. */
final class PostingCleaner implements Task.Work {
    private static final List<String> ASKED_COLUMNS =
        List.of("job_title", "salary", "location", "company", "experience", "education", "description");
    private static final int SHORTEST_DESCRIPTION = 20;
    private static final String SET_STATUS = "UPDATE app_job_data SET clean_status = ? WHERE id = ?";
    private static final int WRITTEN = 2;
    private static final int DISCARDED = 3;

    private final Database database;
    private final Dictionaries dictionaries;
    private final Model model;
    private final Ids ids;

    PostingCleaner(Database database, Dictionaries dictionaries, Model model, Ids ids) {
        this.database = database;
        this.dictionaries = dictionaries;
        this.model = model;
        this.ids = ids;
    }

    @Override
    public List<Map<String, String>> lock(int count) throws SQLException {
        return database.lock("SELECT * FROM app_job_data WHERE clean_status = 0 AND is_valid = 1",
            "UPDATE app_job_data SET clean_status = 1", count);
    }

    @Override
    public int resetZombies() throws SQLException {
        return database.update("UPDATE app_job_data SET clean_status = 0"
            + " WHERE clean_status = 1 AND updated_at < NOW() - INTERVAL 10 MINUTE");
    }

    @Override
    public void process(Map<String, String> row) throws SQLException, IOException {
        long id = Long.parseLong(row.get("id"));
        if (Objects.toString(row.get("description"), "").strip().length() < SHORTEST_DESCRIPTION) {
            database.update(SET_STATUS, DISCARDED, id);
            return;
        }
        JsonNode answer = model.ask(dictionaries.postingPrompt(), ASKED_COLUMNS.stream()
            .map(column -> column + ":" + Objects.toString(row.get(column), "")).collect(Collectors.joining("\n")));
        if (!answer.required("valid").asBoolean()) {
            database.update(SET_STATUS, DISCARDED, id);
            return;
        }
        List<Long> skills = matchSkills(answer);
        database.transaction(connection -> {
            Long company = findOrCreateCompany(connection, Model.column(answer, "companyShortName"));
            if (Database.query(connection, "SELECT id FROM bg_job WHERE source_id = ?", id).isEmpty()) {
                insertJob(connection, id, row.get("detail_url"), answer, company, skills);
            }
            return Database.update(connection, SET_STATUS, WRITTEN, id);
        });
    }

    /** The job is written even if this call fails. */
    private List<Long> matchSkills(JsonNode answer) {
        List<Long> skills = new ArrayList<>();
        Dictionaries.SkillPool pool = dictionaries.pool(answer.path("categoryId").asLong());
        if (pool == null) {
            return skills;
        }
        try {
            String job = "标题:" + answer.path("title").asText() + "\n职责:" + answer.path("description").asText()
                + "\n要求:" + answer.path("requirement").asText();
            for (JsonNode id : model.ask(pool.prompt(), job)) {
                if (pool.ids().contains(id.asLong()) && !skills.contains(id.asLong())) {
                    skills.add(id.asLong());
                }
            }
        } catch (IOException error) {
            System.err.println("no skills were matched: " + error);
        }
        return skills;
    }

    private Long findOrCreateCompany(Connection connection, String shortName) throws SQLException {
        if (shortName == null) {
            return null;
        }
        List<Map<String, String>> found =
            Database.query(connection, "SELECT id FROM bg_company WHERE short_name = ? LIMIT 1", shortName);
        if (!found.isEmpty()) {
            return Long.valueOf(found.get(0).get("id"));
        }
        long id = ids.next();
        Database.update(connection, "INSERT INTO bg_company (id, short_name, status, create_time, update_time)"
            + " VALUES (?, ?, 0, NOW(), NOW())", id, shortName);
        return id;
    }

    private void insertJob(Connection connection, long source, String url, JsonNode answer, Long company,
            List<Long> skills) throws SQLException {
        long job = ids.next();
        Database.update(connection, "INSERT INTO bg_job (id, title, company_id, category_id, industry_id,"
            + " employment_type, description, requirement, bonus, tags, skill_tags, salary, education,"
            + " min_experience, source_id, source_url, status, create_time, update_time)"
            + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, NOW(), NOW())",
            job, Model.column(answer, "title"), company, answer.path("categoryId").asLong(),
            Model.column(answer, "industryId"), answer.path("employmentType").asInt(),
            Model.column(answer, "description"), Model.column(answer, "requirement"), Model.column(answer, "bonus"),
            Model.column(answer, "tags"), Model.column(answer, "skillTags"), Model.column(answer, "salary"),
            answer.path("education").asInt(), answer.path("minExperience").asInt(), source, url);
        List<String> regions = StreamSupport.stream(answer.path("cities").spliterator(), false)
            .map(city -> dictionaries.regionCode(city.asText())).filter(Objects::nonNull).distinct().toList();
        Database.insertRelations(connection, "bg_job_region_relation (id, job_id, region_code, create_time)",
            ids, job, regions);
        Database.insertRelations(connection, "bg_job_skill_tag_relation (id, job_id, skill_tag_id, create_time)",
            ids, job, skills);
    }
}

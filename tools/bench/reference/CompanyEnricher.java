package reference;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Completes a row of bg_company with one call. */
final class CompanyEnricher implements Task.Work {
    /** In the order of the update's columns. */
    private static final List<String> FIELDS = List.of("name", "companyType", "industryId", "tags", "summary",
        "description", "foundedYear", "address", "scale", "website", "financingStage", "latestValuation", "news");

    private final Database database;
    private final Dictionaries dictionaries;
    private final Model model;

    CompanyEnricher(Database database, Dictionaries dictionaries, Model model) {
        this.database = database;
        this.dictionaries = dictionaries;
        this.model = model;
    }

    @Override
    public List<Map<String, String>> lock(int count) throws SQLException {
        return database.lock("SELECT * FROM bg_company WHERE status = 0",
            "UPDATE bg_company SET status = 3, update_time = NOW()", count);
    }

    @Override
    public int resetZombies() throws SQLException {
        return database.update(
            "UPDATE bg_company SET status = 0 WHERE status = 3 AND update_time < NOW() - INTERVAL 10 MINUTE");
    }

    @Override
    public void process(Map<String, String> row) throws SQLException, IOException {
        long id = Long.parseLong(row.get("id"));
        JsonNode answer = model.ask(dictionaries.companyPrompt(), row.get("short_name"));
        if (!answer.required("valid").asBoolean()) {
            database.update("UPDATE bg_company SET status = 4, update_time = NOW() WHERE id = ?", id);
            return;
        }
        List<Object> values = new ArrayList<>();
        FIELDS.forEach(field -> values.add(Model.column(answer, field)));
        values.add(dictionaries.regionCode(answer.path("city").asText()));
        values.add(id);
        database.update("UPDATE bg_company SET name = ?, company_type = ?, industry_id = ?, tags = ?, summary = ?,"
            + " description = ?, founded_year = ?, address = ?, scale = ?, website = ?, financing_stage = ?,"
            + " latest_valuation = ?, news = ?, region_code = ?, status = 1, update_time = NOW() WHERE id = ?",
            values.toArray());
    }
}

package reference;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The dictionary tables, read once and kept as prompt text. */
final class Dictionaries {
    record SkillPool(String prompt, Set<Long> ids) {
    }

    private final String postingPrompt;
    private final String companyPrompt;
    private final Map<Long, SkillPool> pools = new HashMap<>();
    private final Map<String, String> regionCodes = new HashMap<>();

    Dictionaries(Connection connection) throws SQLException {
        String categories = lines(Database.query(connection,
            "SELECT l.id, CONCAT(l.name, '(', t.name, '/', m.name, ')') AS name FROM bg_job_category l"
            + " JOIN bg_job_category m ON m.id = l.parent_id JOIN bg_job_category t ON t.id = m.parent_id"
            + " WHERE l.level = 3 ORDER BY l.id"));
        String industries = lines(Database.query(connection,
            "SELECT l.id, CONCAT(l.name, '(', t.name, ')') AS name FROM bg_industry l"
            + " JOIN bg_industry t ON t.id = l.parent_id WHERE l.level = 2 ORDER BY l.id"));
        postingPrompt = Model.prompt("posting") + "岗位分类：\n" + categories + "\n行业：\n" + industries;
        companyPrompt = Model.prompt("company") + "行业：\n" + industries;

        String skillsPrompt = Model.prompt("skills");
        Database.query(connection, "SELECT id, name, category_id FROM bg_skill_tag ORDER BY id").stream()
            .collect(Collectors.groupingBy(skill -> Long.valueOf(skill.get("category_id"))))
            .forEach((category, skills) -> {
                Set<Long> ids = new HashSet<>();
                skills.forEach(skill -> ids.add(Long.valueOf(skill.get("id"))));
                pools.put(category, new SkillPool(skillsPrompt + lines(skills), ids));
            });

        for (Map<String, String> region : Database.query(connection,
                "SELECT code, name FROM bg_china_regions_code WHERE level <= 2 ORDER BY level")) {
            regionCodes.put(region.get("name"), region.get("code"));
        }
    }

    String postingPrompt() {
        return postingPrompt;
    }

    String companyPrompt() {
        return companyPrompt;
    }

    /** Null for a category that has no skills. */
    SkillPool pool(long category) {
        return pools.get(category);
    }

    /** Null for an unknown city. */
    String regionCode(String city) {
        return regionCodes.getOrDefault(city + "市", regionCodes.get(city));
    }

    private static String lines(List<Map<String, String>> entries) {
        return entries.stream().map(entry -> entry.get("id") + ":" + entry.get("name"))
            .collect(Collectors.joining("\n"));
    }
}

package reference;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Blocking chat calls over kept-alive connections. */
final class Model {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int TIMEOUT_MS = 120_000;

    private final URL url;

    Model(String baseUrl) throws IOException {
        url = new URL(baseUrl + "/chat/completions");
    }

    static String prompt(String name) {
        try (InputStream file = Model.class.getResourceAsStream("/prompts/" + name + ".txt")) {
            return new String(file.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** The reply's content, as JSON. */
    JsonNode ask(String system, String user) throws IOException {
        byte[] body = JSON.writeValueAsBytes(Map.of("model", "fake", "messages",
            List.of(Map.of("role", "system", "content", system), Map.of("role", "user", "content", user))));
        HttpURLConnection call = (HttpURLConnection) url.openConnection(Proxy.NO_PROXY);
        call.setReadTimeout(TIMEOUT_MS);
        call.setRequestProperty("Content-Type", "application/json");
        call.setDoOutput(true);
        try (OutputStream request = call.getOutputStream()) {
            request.write(body);
        }
        try (InputStream response = call.getInputStream()) {
            return JSON.readTree(JSON.readTree(response.readAllBytes()).at("/choices/0/message/content").asText());
        }
    }

    /** A field as a column takes it: null if it is absent or empty, and a list as JSON. */
    static String column(JsonNode answer, String field) {
        JsonNode value = answer.path(field);
        String text = value.isArray() ? value.toString() : value.asText("");
        return text.isEmpty() ? null : text;
    }
}

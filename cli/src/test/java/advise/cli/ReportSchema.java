package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The published schema, made strict: it allows further fields for the sake of later releases, and tests must not. */
final class ReportSchema {
    private static final Schema STRICT = load();

    private ReportSchema() {}

    static void check(JsonNode report) {
        assertThat(STRICT.validate(report)).as("faults against the schema").isEmpty();
    }

    private static Schema load() {
        try {
            JsonNode schema = new ObjectMapper().readTree(new File("../docs/report.schema.json"));
            close(schema);
            return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                    .getSchema(schema);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void close(JsonNode schema) {
        schema.forEach(ReportSchema::close);
        if (schema.path("type").asText().equals("object")) {
            ((ObjectNode) schema).put("unevaluatedProperties", false);
        }
    }
}

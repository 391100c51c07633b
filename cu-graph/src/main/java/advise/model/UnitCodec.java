package advise.model;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The stored form of a unit, gzipped JSON, which travels in the object file and from there into the profile. */
public final class UnitCodec {
    private static final int IDENTITY_BYTES = 16;

    // The front end limits nesting and size; Jackson's own limits lie below real code.
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .streamWriteConstraints(StreamWriteConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .build();

    /** Starts only when a unit is read. */
    private static final class Reading {
        static final ObjectMapper MAPPER = new ObjectMapper(JSON.copy());
    }

    private UnitCodec() {}

    public static byte[] encode(Unit unit) {
        var bytes = new ByteArrayOutputStream();
        try (var out = JSON.createGenerator(new GZIPOutputStream(bytes))) {
            new RecordWriter(out).write(unit);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a record of the model cannot be read", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    public static Unit decode(byte[] encoded) throws IOException {
        return Reading.MAPPER.readValue(new GZIPInputStream(new ByteArrayInputStream(encoded)), Unit.class);
    }

    /** The name of an encoded unit in a profile: 32 hexadecimal digits that depend on all its content. */
    public static String identity(byte[] encoded) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(encoded), 0, IDENTITY_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }
}

package advise.cli;

import advise.model.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Exceptions in the user's words. */
final class Failures {
    private Failures() {}

    static String describe(Throwable failure) {
        if (failure instanceof UncheckedIOException unchecked) {
            return describe(Objects.requireNonNull(unchecked.getCause()));
        } else if (failure instanceof FileSystemException file) {
            return file.getFile() + ": " + reason(file);
        } else if (failure instanceof Refusal
                || failure instanceof IOException
                || failure instanceof InvalidPathException) {
            return Objects.toString(failure.getMessage());
        } else if (failure instanceof OutOfMemoryError) {
            return "out of memory; ADVISE_JAVA_OPTIONS=-Xmx8g gives advise 8 GB";
        }
        return "internal error (ADVISE_DEBUG=1 shows where): " + failure;
    }

    /** The cause alone; the JDK leaves it out of the message for the commonest ones. */
    static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "No such file or directory";
        } else if (failure instanceof AccessDeniedException) {
            return "Permission denied";
        } else if (failure instanceof NotDirectoryException || failure instanceof FileAlreadyExistsException) {
            return "Not a directory";
        }
        return Objects.toString(failure instanceof FileSystemException file ? file.getReason() : failure.getMessage());
    }
}

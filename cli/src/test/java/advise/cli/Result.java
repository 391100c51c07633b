package advise.cli;

import static org.assertj.core.api.Assertions.assertThat;

/** How a command ended, and what it printed. */
record Result(int status, String out, String err) {
    Result succeeded() {
        assertThat(status).as("exit status; standard error:%n%s", err).isZero();
        return this;
    }

    /** Succeeded, with nothing on standard error. */
    Result quiet() {
        assertThat(succeeded().err).as("standard error").isEmpty();
        return this;
    }

    /** Ended with this status and one line of ours that holds {@code cause}. */
    void saidOnly(int expectedStatus, String cause) {
        assertThat(err).startsWith("advise: ").contains(cause).hasLineCount(1).doesNotContain("Exception");
        assertThat(status).isEqualTo(expectedStatus);
    }
}

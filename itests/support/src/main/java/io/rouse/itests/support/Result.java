package io.rouse.itests.support;

/** How a program or a shell command ended, and what it wrote to standard output and standard error. */
public record Result(int status, String output, String error) {
    public boolean succeeded() {
        return status == 0;
    }

    /** The output without surrounding white space. Fails if the status is not zero. */
    public String checkedOutput() {
        if (!succeeded()) {
            throw new AssertionError("Failed with status " + status + ":\n" + output + error);
        }
        return output.strip();
    }
}

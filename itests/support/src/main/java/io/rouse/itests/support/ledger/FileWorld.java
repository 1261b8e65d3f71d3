package io.rouse.itests.support.ledger;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Notes each execution as one appended line of a file that all nodes share, so that a kill loses none. */
public final class FileWorld implements LedgerWorkflow.World {
    /** The charge of an instance whose id begins with this lasts as long as the gate is shut. */
    public static final String GATED = "gated";

    static final String EXECUTIONS = "executions";
    static final String GATE = "gate";

    private final Path folder;
    private final int node;

    public FileWorld(Path folder, int node) {
        this.folder = folder;
        this.node = node;
    }

    /** One clock for all processes of a machine, which no setting of the time of day moves. */
    public static long millis() {
        return System.nanoTime() / 1_000_000;
    }

    @Override
    public String execute(String instance, String step, String key, List<String> saw)
            throws IOException, InterruptedException {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        boolean charge = step.equals(LedgerWorkflow.CHARGE);
        if (step.startsWith("part") && random.nextInt(15) == 0) {
            throw new IOException("The service is busy");
        }
        String token = Long.toHexString(random.nextLong());
        String line = String.join("\t", instance, "" + node, step, key, token, String.join(",", saw), millis() + "\n");
        try (OutputStream out = new FileOutputStream(folder.resolve(EXECUTIONS).toFile(), true)) {
            out.write(line.getBytes(StandardCharsets.UTF_8));
        }
        Thread.sleep(random.nextInt(10, random.nextInt(8) == 0 ? 400 : 60));
        while (charge && instance.startsWith(GATED) && Files.exists(folder.resolve(GATE))) {
            Thread.sleep(200);
        }
        return token;
    }
}

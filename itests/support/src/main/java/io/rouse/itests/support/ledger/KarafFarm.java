package io.rouse.itests.support.ledger;

import static org.awaitility.Awaitility.await;

import io.rouse.itests.support.Build;
import io.rouse.itests.support.BundleJar;
import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Together;
import io.rouse.itests.support.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Karaf nodes with default settings on one store. Each has the ledger and a teller. */
public final class KarafFarm implements AutoCloseable {
    public static final String BUNDLE = "com.example.ledger";

    private final List<KarafNode> nodes = new ArrayList<>();
    private final List<Teller> tellers = new ArrayList<>();

    /** The folder is that of the {@link Books}. */
    public KarafFarm(int size, String url, Path folder, Supplier<KarafNode> unpack) {
        BundleJar ledger = BundleJar.named(BUNDLE);
        Stream.of(LedgerWorkflow.class, LedgerComponent.class, FileWorld.class, Teller.class, TellerComponent.class)
                .forEach(type -> ledger.source(sourceOf(type)));
        Path jar = Unchecked.get(() -> Files.write(folder.resolve(ledger.fileName()), ledger.bytes()));
        for (int index = 0; index < size; index++) {
            Path socket = folder.resolve(index + ".socket");
            KarafNode node = unpack.get()
                    .env("ROUSE_STORE_URL", url)
                    .env(LedgerComponent.FOLDER, folder.toString())
                    .env(LedgerComponent.NODE, Integer.toString(index))
                    .env(TellerComponent.SOCKET, socket.toString());
            node.deploy(jar);
            nodes.add(node);
            tellers.add(Teller.at(socket));
        }
    }

    /** Boots those that are not running, all at once. */
    public void start() {
        Together.run(nodes.size(), index -> {
            if (!node(index).isAlive()) {
                start(index);
            }
        });
    }

    /** Returns when the node has its store and the ledger. */
    public void start(int index) {
        node(index).start();
        await().atMost(Books.PATIENCE)
                .until(() -> teller(index).ask("status nobody").startsWith("NOT_FOUND")
                        && node(index).run("workflow:hosts").output().contains(LedgerWorkflow.NAME));
    }

    public KarafNode node(int index) {
        return nodes.get(index);
    }

    public Teller teller(int index) {
        return tellers.get(index);
    }

    public List<Teller> tellers() {
        return List.copyOf(tellers);
    }

    @Override
    public void close() {
        nodes.forEach(KarafNode::close);
    }

    private static String sourceOf(Class<?> type) {
        Path file = Build.root()
                .resolve("itests/support/src/main/java/" + type.getName().replace('.', '/') + ".java");
        return Unchecked.get(() -> Files.readString(file));
    }
}

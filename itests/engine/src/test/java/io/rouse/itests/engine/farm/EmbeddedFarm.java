package io.rouse.itests.engine.farm;

import io.rouse.api.operator.Caller;
import io.rouse.api.operator.Farm;
import io.rouse.embedded.Rouse;
import io.rouse.itests.support.Together;
import io.rouse.itests.support.ledger.Books;
import io.rouse.itests.support.ledger.Customers;
import io.rouse.itests.support.ledger.FileWorld;
import io.rouse.itests.support.ledger.LedgerWorkflow;
import io.rouse.itests.support.ledger.Teller;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Embedded nodes with default settings. Each has the ledger. */
final class EmbeddedFarm implements AutoCloseable {
    static final Caller CALLER = new Caller("tester", "client");

    final Books books;
    private final Path folder;
    private final List<Rouse> nodes = new ArrayList<>();
    private final List<Customers> loads = new ArrayList<>();

    EmbeddedFarm(Path folder) {
        this.folder = folder;
        books = new Books(folder);
    }

    /** The URL with other ports in the place of its own. */
    static String through(String url, int... ports) {
        String hosts = IntStream.of(ports).mapToObj(port -> "127.0.0.1:" + port).collect(Collectors.joining(","));
        return url.replaceFirst("127\\.0\\.0\\.1:\\d+", hosts);
    }

    Rouse add(String url) {
        return add(Rouse.on(url).workflow(new LedgerWorkflow(new FileWorld(folder, nodes.size()))));
    }

    Rouse add(Rouse.Builder node) {
        nodes.add(node.start());
        return nodes.get(nodes.size() - 1);
    }

    /** Returns when the load is under way. */
    Customers load(Rouse... through) {
        Customers customers = new Customers(
                Stream.of(through).map(node -> Teller.of(node.client())).toList(), 1, 50);
        loads.add(customers);
        customers.awaitMore(40);
        return customers;
    }

    /** A node that lost its lease has joined again since. */
    static List<Instant> joinTimes(Rouse observer) {
        return observer.operations().farm(CALLER).nodes().items().stream()
                .map(Farm.Node::joined)
                .sorted()
                .toList();
    }

    @Override
    public void close() {
        books.openGate();
        loads.forEach(Customers::close);
        Together.run(nodes.size(), index -> nodes.get(index).close());
    }
}

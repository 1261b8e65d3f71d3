package io.rouse.itests.distribution;

import io.rouse.itests.support.KarafNode;

/** One node with the examples for the tests of the shell, which keep apart by their ids. It ends with this JVM. */
final class SharedNode {
    static final KarafNode NODE = KarafNode.unpack();
    static final Operator OPERATOR = Operator.withExamples(NODE);

    private SharedNode() {}
}

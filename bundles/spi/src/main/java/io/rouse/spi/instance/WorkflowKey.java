package io.rouse.spi.instance;

/** What an instance is bound to. */
public record WorkflowKey(String name, int version) {
    @Override
    public String toString() {
        return name + " v" + version;
    }
}

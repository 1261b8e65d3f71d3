package ${package};

public interface Mailer {
    /** A real one would drop a mail whose key it has seen, since a step may run again after a crash. */
    void send(String key, String to, String text);
}

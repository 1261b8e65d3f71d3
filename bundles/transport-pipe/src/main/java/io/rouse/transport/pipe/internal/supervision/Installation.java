package io.rouse.transport.pipe.internal.supervision;

import io.rouse.transport.pipe.internal.wire.PipeSettings;
import java.nio.file.Path;
import java.util.Map;

/**
 * What all the workers of a node share.
 *
 * @param runtime the jar that holds a worker's main class and names its libraries
 * @param work where each application has a folder for what can be made again
 * @param settings the node's, which its workers take too
 */
public record Installation(PipeSettings pipe, Path runtime, Path work, Path logs, Map<String, String> settings) {}

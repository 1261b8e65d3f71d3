package io.rouse.itests.distribution;

import io.rouse.itests.support.KarafNode;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;

/** Sets how the tests wait. A poll is often a login, which takes the processor from what it waits for. */
public final class WaitingDefaults implements LauncherSessionListener {
    @Override
    public void launcherSessionOpened(LauncherSession session) {
        Awaitility.setDefaultTimeout(KarafNode.PATIENCE);
        Awaitility.setDefaultPollInterval((polls, last) -> Duration.ofMillis(100L * Math.min(polls, 5)));
    }
}

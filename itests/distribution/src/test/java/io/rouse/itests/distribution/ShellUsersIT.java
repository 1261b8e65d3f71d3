package io.rouse.itests.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import io.rouse.itests.support.KarafNode;
import io.rouse.itests.support.Result;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** On Java 25 it is lib/java25 that tells Karaf who has logged in. */
class ShellUsersIT {
    @Test
    void eachLoginKeepsItsOwnNameAndRoles() {
        String password = UUID.randomUUID().toString();
        try (KarafNode node = KarafNode.unpack().start()) {
            node.ok("jaas:realm-manage --index 1; jaas:user-add vera " + password
                    + "; jaas:role-add vera viewer; jaas:role-add vera ssh; jaas:update");
            String forAdmins = "bundle:restart io.rouse.transport.local";

            for (int round = 0; round < 3; round++) {
                assertThat(node.ok("jaas:whoami | cat")).contains("operator");
                node.ok(forAdmins);
                assertThat(node.runAs("vera", password, "jaas:whoami | cat").checkedOutput())
                        .contains("vera")
                        .doesNotContain("operator");
                Result refused = node.runAs("vera", password, forAdmins);
                assertThat(refused.succeeded()).as(refused.toString()).isFalse();
                assertThat(refused.output()).containsAnyOf("Command not found", "Insufficient credentials");
            }
            assertThat(node.log()).doesNotContain("getSubject");
        }
    }
}

package io.rouse.discovery.webconfig.internal;

import static io.rouse.discovery.webconfig.internal.Sites.add;
import static io.rouse.discovery.webconfig.internal.Sites.behavior;
import static io.rouse.discovery.webconfig.internal.Sites.behaviors;
import static io.rouse.discovery.webconfig.internal.Sites.configuration;
import static io.rouse.discovery.webconfig.internal.Sites.inline;
import static io.rouse.discovery.webconfig.internal.Sites.location;
import static io.rouse.discovery.webconfig.internal.Sites.named;
import static io.rouse.discovery.webconfig.internal.Sites.store;
import static io.rouse.discovery.webconfig.internal.Sites.strings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.rouse.api.OnCompletion;
import io.rouse.api.OnError;
import io.rouse.spi.discovery.ApplicationDefinition;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MergingTest extends SitesFixture {
    @Test
    void anInheritedBehaviorMeansEachApplicationsOwnString() {
        sites.config("", named("Store"), strings(add("Store", "shared")));
        sites.config("shop/orders", strings("<remove name='STORE'/>", add("store", "orders")));
        sites.config("shop/returns");
        sites.config("shop/stock", strings("<clear/>", add("Store", "stock")));

        assertThat(sites.databases())
                .isEqualTo(Map.of("shop/orders", "orders", "shop/returns", "shared", "shop/stock", "stock"));
        assertThat(sites.scan().problems()).isEmpty();
    }

    @Test
    void aStringAddedAgainWinsWithAWarning() {
        sites.config("", named("Store"), strings(add("Store", "shared")));
        sites.config("shop/orders", strings(add("Store", "orders")));
        sites.config("shop/stock", strings(add("Store", "shared")));

        assertThat(sites.databases()).containsEntry("shop/orders", "orders");
        assertThat(sites.onlyProblem().message()).contains("shop/orders", "already added");
    }

    @Test
    void aClearedStringIsNotInherited() {
        sites.config("", named("Store"), strings(add("Store", "shared")));
        sites.config("shop/orders", strings("<clear/>"));

        assertThat(sites.databases()).isEmpty();
        assertThat(sites.onlyProblem().message()).contains("No connection string is named Store");
    }

    @Test
    void aStoreWithNoStringUsesTheDefaultName() {
        sites.config("shop/orders", named(""), strings(add("DefaultSqlWorkflowInstanceStoreConnectionString", "a")));

        assertThat(sites.databases()).isEqualTo(Map.of("shop/orders", "a"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<behavior><remove name='sqlWorkflowInstanceStore'/></behavior>",
                "<behavior name=''><clear/></behavior>",
                "<clear/>"
            })
    void aChildCanDropTheStore(String dropping) {
        sites.config("", inline("shared"));
        sites.config("shop/orders", behaviors(dropping));
        sites.config("shop/stock");

        assertThat(sites.databases()).containsOnlyKeys("shop/stock");
    }

    @Test
    void aSiteIsAnApplicationOnlyWithAStoreOfItsOwn() {
        sites.config("", inline("shared"));
        sites.config("blog", inline("blog"));
        sites.config("blog/Views");
        sites.write("blog/Content/site.css", "");
        sites.config("shop", strings(add("Other", "other")));
        sites.config("shop/orders");
        sites.config("shop/orders/Views", inline("deep"));
        sites.write("shop/orders/Web.Release.config", configuration(inline("release")));
        sites.config("wiki", named("Store"));
        sites.config("wiki/pages", strings(add("Store", "pages")));

        assertThat(sites.databases()).isEqualTo(Map.of("blog", "blog", "shop/orders", "shared", "wiki/pages", "pages"));
        assertThat(sites.scan().problems()).isEmpty();
    }

    @Test
    void locationsApplyBeforeTheFileOfTheirTarget() {
        sites.config(
                "",
                location("path='.'", inline("everywhere")),
                location("path='Shop/Orders'", inline("located")),
                location("path='shop/stock'", inline("overridden")),
                location("path='shop/bare'", inline("bare")),
                location("path='shop/returns/deeper'", inline("deeper")));
        sites.config("shop", location("inheritInChildApplications='false'", inline("site")));
        sites.config("shop/orders");
        sites.config("shop/returns");
        sites.config("shop/stock", inline("stock"));
        sites.write("shop/bare/Service.xamlx", "");

        assertThat(sites.databases())
                .isEqualTo(Map.of(
                        "shop", "site",
                        "shop/orders", "located",
                        "shop/returns", "everywhere",
                        "shop/stock", "stock",
                        "shop/bare", "bare"));
    }

    @Test
    void aLockedSectionStays() {
        sites.config("", location("allowOverride='false'", inline("locked")));
        sites.config("shop/orders", inline("own"));

        assertThat(sites.databases()).isEqualTo(Map.of("shop/orders", "locked"));
        assertThat(sites.onlyProblem().message()).contains("allowOverride");
    }

    @Test
    void servicesChooseTheBehavior() {
        sites.config(
                "",
                behaviors("<behavior>" + store("plain") + "</behavior><behavior name='durable'>" + store("durable")
                        + "</behavior>"));
        String services = "<system.serviceModel><services>%s</services></system.serviceModel>";
        String durable = "<service name='A' behaviorConfiguration='durable'/>";
        sites.config("shop/orders", services.formatted(durable));
        sites.config("shop/stock");
        sites.config("shop/mixed", services.formatted(durable + "<service name='B'/>"));

        assertThat(sites.databases()).isEqualTo(Map.of("shop/orders", "durable", "shop/stock", "plain"));
        assertThat(sites.onlyProblem().message()).contains("shop/mixed", "two databases");
    }

    @Test
    void settingsAreMappedAndAChildsElementReplacesItsParentsWhole() {
        sites.config("", behavior("""
                        <sqlWorkflowInstanceStore connectionString='Host=db;Database=a' instanceCompletionAction='DeleteAll'/>
                        <workflowIdle timeToUnload='00:00:30'/><workflowUnhandledException action='Abandon'/>"""), "<system.web><httpRuntime delayNotificationTimeout='5'/></system.web>");
        sites.config("shop/a", "<system.web><httpRuntime targetFramework='4.8'/></system.web>");
        sites.config(
                "shop/b",
                behavior(store("a") + "<workflowIdle/><workflowUnhandledException/>"),
                "<microsoft.applicationServer><hosting><serviceManagement enabled='False'/></hosting></microsoft.applicationServer>");

        assertThat(sites.scan().applications())
                .extracting(
                        ApplicationDefinition::managed,
                        ApplicationDefinition::recycleDelay,
                        ApplicationDefinition::onError,
                        ApplicationDefinition::onCompletion,
                        ApplicationDefinition::timeToUnload)
                .containsExactly(
                        tuple(true, Duration.ofSeconds(5), OnError.RETRY, OnCompletion.DELETE, Duration.ofSeconds(30)),
                        tuple(false, Duration.ofSeconds(5), OnError.SUSPEND, null, Duration.ofMinutes(1)));
    }

    @Test
    void nothingIsDeletedUnlessEveryBehaviorSaysSo() {
        String deleting = store("a").replace("/>", " instanceCompletionAction='DeleteAll'/>");
        sites.config(
                "shop/a",
                behaviors("<behavior name='x'>" + deleting + "</behavior><behavior name='y'>" + store("a")
                        + "</behavior>"));

        assertThat(sites.scan().applications().get(0).onCompletion()).isNull();
        assertThat(sites.onlyProblem().message()).contains("instanceCompletionAction");
    }

    @Test
    void anEncryptedSectionHidesTheParentsString() {
        sites.config("", named("Store"), strings(add("Store", "shared")));
        String encrypted = "<connectionStrings configProtectionProvider='Rsa'><EncryptedData/></connectionStrings>";
        sites.config("shop/orders", encrypted);
        sites.config("shop/stock", encrypted, inline("stock"));

        assertThat(sites.databases()).containsOnlyKeys("shop/stock");
        assertThat(sites.onlyProblem().message()).contains("shop/orders", "encrypted");
    }

    @Test
    void aConfigSourceIsFoundInAnyLetterCase() {
        sites.config("shop/orders", named("Store"), "<connectionStrings configSource='config\\DB.config'/>");
        sites.write("shop/orders/Config/db.config", strings(add("Store", "orders")));

        assertThat(sites.databases()).isEqualTo(Map.of("shop/orders", "orders"));
    }

    @ParameterizedTest
    @CsvSource({
        "00:00:30,PT30S",
        "0:05:0,PT5M",
        "00:05,PT5M",
        "00:00:30.5,PT30.5S",
        "1.02:00:00,PT26H",
        "0,PT0S",
        "30,P30D",
        "24:00:00,P24D",
        "INFINITE,P36500D",
        "10675199.02:48:05.4775807,P36500D"
    })
    void readsTimeSpans(String text, Duration expected) {
        assertThat(Values.timeSpan(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-00:00:01", "00:60:00", "1.24:00:00", "30s"})
    void refusesWhatIsNoTimeSpan(String text) {
        sites.config("shop/a", behavior(store("a") + "<workflowIdle timeToUnload='" + text + "'/>"));

        assertThat(sites.onlyProblem().message()).contains("timeToUnload");
    }
}
